fitted:
  local:google/flan-t5-large:
    sets:
    - ragtruth:dev
    - begin:dev
    - long_groundedness:dev
    criteria:
      grounded:
        yes:
          intercept: 2.437
          follows: 0.301
          follows_closely: 1.386
          follows_in_new_words: 1.916
          contradicted: -3.201
          unsourced_words: -2.389
          unsourced_figure: -2.417
          unsourced_name: -1.062
          against_field: -3.542
          short_source: 1.262
          adds_to_short_source: -10.279
          speaks_of_itself: -4.565
    abstention:
      confidence: 0.95
      cases: 1801
      groups: 519
      bounds:
      - max_error: 0.075
        threshold: 0.8581
        answered: 0.52
      - max_error: 0.1
        threshold: 0.8009
        answered: 0.6
      - max_error: 0.125
        threshold: 0.7349
        answered: 0.68
      - max_error: 0.15
        threshold: 0.6613
        answered: 0.78
      - max_error: 0.2
        threshold: 0.5555
        answered: 0.94
      - max_error: 0.25
        threshold: 0.5024
        answered: 1.0
    seen: 22sngbj3 23jnbsc2 23koeajl 244ouir6 255oj642 25666zyl 25lipkj3 25tjhyqs 263tkp3q 26antgli 26j363da
      27b6wzqc 27fbxhuf 2asjc3gl 2ck3chdw 2clwtaky 2ct7mvxh 2d26xmso 2epq5pno 2f4mlh5t 2fqltp5d 2keqkrr4
      2kh2scje 2kuri7ax 2mbjpxwn 2mfzsjm3 2n43ybu5 2ndahfwh 2nkqv7ia 2nls52id 2nxv4azc 2ofgxawy 2ofx7xo6
      2ohgdlyf 2q42spps 2qa6khxd 2qjznjjf 2qzinmm7 2rncjds4 2su7so3p 2th6ih3x 2tijbx45 2tlmfhmx 2tlnl5lw
      2tpmnffo 2twg7gji 2uejend4 2uekq7yr 2umafd3z 2uqvi565 2whppflw 2wpafuab 2xg5lln4 2xyoh5ku 2ymfenbu
      2z56tgeo 2zn637wf 32roipk6 33v6slvw 346nhc5m 34j7qx7j 356hkrlo 35cqoz5u 363wml63 36hn6jkf 36zg7inh
      37lzauum 37ue6eew 3bcal263 3bed4s7w 3c6k4pb2 3codiy3m 3coxe3g4 3cvdafcw 3ddwwzvk 3ehc553i 3eifceoh
      3exhvbnn 3fqixryq 3gntl32u 3he54a4i 3hfcdlmd 3hljj7ju 3iaipsi6 3izz3zyl 3jyzirg7 3kyuhcl6 3lpv6tl4
      3lvqj3rl 3m635xeg 3n4lbvgh 3nj2fzqr 3nrymevb 3oa2lytt 3od7tr6l 3on7rz65 3phf6swx 3prlyzug 3puyewcx
      3qe7ywvd 3qmfksiq 3qqcq57o 3rwdhqcw 3sglslqw 3siaaxke 3snhrer4 3tjp3iwt 3toefa7g 3uatj33l 3uja3kps
      3vkyywap 3vzdn4ey 3w5fcwvj 3ydwacmu 3yfmpuwy 3yfzydhh 3yio2ft5 3yur57xs 3zjwzjuo 3zmfxznh 42hwuybf
      44ianzue 44qnxcjo 455o32su 45i6avoi 46worf3h 47fs2j6a 47iuvrgl 47qkm3e5 47vao62u 4a4af2b2 4acxuydk
      4am6npl4 4ankjwwc 4c6pp2lu 4cojzqbb 4ctvfrzx 4d5ktpj3 4dhhldaf 4dv4tbdg 4e4uowdp 4ekvvnye 4emnqek7
      4f7dmm5w 4fod5y2k 4g7bi2pl 4gaycuvo 4gq4dcqu 4j5d3zfj 4j5y62rq 4jboeyh3 4jlc3nf7 4jprhonv 4l5a67gf
      4la5okwl 4lbk4jdp 4miz42an 4n5h2d2w 4ndsbyp4 4obr2cpt 4p2jmviu 4piakeoz 4qvgonx5 4rdw7ftm 4regsiws
      4rnqwzuz 4sdbjhpt 4tkbkzah 4tz67gfm 4uh37acb 4uiz3ayn 4upjjhfn 4uruhrib 4v7xghxe 4vkoamor 4vlikymq
      4vuqot6m 4vuxmml4 4w32enu4 4wri5hzs 4wx6xwtf 4xjhcc3x 4xx7wze2 4y2la2ub 4ylunenp 4ytthigd 4yzk7sfc
      4zjt5jl7 4zpwajfl 52ra5uhf 557lgieh 55kfa2gg 563qheuj 56nnkwpw 576sj3gh 577ei5pr 57ej6ido 57hqivbz
      57upv5dj 5be5gl5r
  local:google/flan-t5-base:
    sets:
    - ragtruth:dev
    - begin:dev
    - long_groundedness:dev
    criteria:
      grounded:
        yes:
          intercept: 2.38
          follows: 0.043
          follows_closely: 1.459
          follows_in_new_words: 2.22
          contradicted: -2.436
          unsourced_words: -2.314
          unsourced_figure: -2.147
          unsourced_name: -1.053
          against_field: -3.404
          short_source: 1.559
          adds_to_short_source: -10.597
          speaks_of_itself: -4.369
    abstention:
      confidence: 0.95
      cases: 1801
      groups: 519
      bounds:
      - max_error: 0.075
        threshold: 0.9331
        answered: 0.24
      - max_error: 0.1
        threshold: 0.8108
        answered: 0.52
      - max_error: 0.125
        threshold: 0.7287
        answered: 0.64
      - max_error: 0.15
        threshold: 0.6792
        answered: 0.72
      - max_error: 0.2
        threshold: 0.6021
        answered: 0.88
      - max_error: 0.25
        threshold: 0.5036
        answered: 1.0
    seen: 22sngbj3 23jnbsc2 23koeajl 244ouir6 255oj642 25666zyl 25lipkj3 25tjhyqs 263tkp3q 26antgli 26j363da
      27b6wzqc 27fbxhuf 2asjc3gl 2ck3chdw 2clwtaky 2ct7mvxh 2d26xmso 2epq5pno 2f4mlh5t 2fqltp5d 2keqkrr4
      2kh2scje 2kuri7ax 2mbjpxwn 2mfzsjm3 2n43ybu5 2ndahfwh 2nkqv7ia 2nls52id 2nxv4azc 2ofgxawy 2ofx7xo6
      2ohgdlyf 2q42spps 2qa6khxd 2qjznjjf 2qzinmm7 2rncjds4 2su7so3p 2th6ih3x 2tijbx45 2tlmfhmx 2tlnl5lw
      2tpmnffo 2twg7gji 2uejend4 2uekq7yr 2umafd3z 2uqvi565 2whppflw 2wpafuab 2xg5lln4 2xyoh5ku 2ymfenbu
      2z56tgeo 2zn637wf 32roipk6 33v6slvw 346nhc5m 34j7qx7j 356hkrlo 35cqoz5u 363wml63 36hn6jkf 36zg7inh
      37lzauum 37ue6eew 3bcal263 3bed4s7w 3c6k4pb2 3codiy3m 3coxe3g4 3cvdafcw 3ddwwzvk 3ehc553i 3eifceoh
      3exhvbnn 3fqixryq 3gntl32u 3he54a4i 3hfcdlmd 3hljj7ju 3iaipsi6 3izz3zyl 3jyzirg7 3kyuhcl6 3lpv6tl4
      3lvqj3rl 3m635xeg 3n4lbvgh 3nj2fzqr 3nrymevb 3oa2lytt 3od7tr6l 3on7rz65 3phf6swx 3prlyzug 3puyewcx
      3qe7ywvd 3qmfksiq 3qqcq57o 3rwdhqcw 3sglslqw 3siaaxke 3snhrer4 3tjp3iwt 3toefa7g 3uatj33l 3uja3kps
      3vkyywap 3vzdn4ey 3w5fcwvj 3ydwacmu 3yfmpuwy 3yfzydhh 3yio2ft5 3yur57xs 3zjwzjuo 3zmfxznh 42hwuybf
      44ianzue 44qnxcjo 455o32su 45i6avoi 46worf3h 47fs2j6a 47iuvrgl 47qkm3e5 47vao62u 4a4af2b2 4acxuydk
      4am6npl4 4ankjwwc 4c6pp2lu 4cojzqbb 4ctvfrzx 4d5ktpj3 4dhhldaf 4dv4tbdg 4e4uowdp 4ekvvnye 4emnqek7
      4f7dmm5w 4fod5y2k 4g7bi2pl 4gaycuvo 4gq4dcqu 4j5d3zfj 4j5y62rq 4jboeyh3 4jlc3nf7 4jprhonv 4l5a67gf
      4la5okwl 4lbk4jdp 4miz42an 4n5h2d2w 4ndsbyp4 4obr2cpt 4p2jmviu 4piakeoz 4qvgonx5 4rdw7ftm 4regsiws
      4rnqwzuz 4sdbjhpt 4tkbkzah 4tz67gfm 4uh37acb 4uiz3ayn 4upjjhfn 4uruhrib 4v7xghxe 4vkoamor 4vlikymq
      4vuqot6m 4vuxmml4 4w32enu4 4wri5hzs 4wx6xwtf 4xjhcc3x 4xx7wze2 4y2la2ub 4ylunenp 4ytthigd 4yzk7sfc
      4zjt5jl7 4zpwajfl 52ra5uhf 557lgieh 55kfa2gg 563qheuj 56nnkwpw 576sj3gh 577ei5pr 57ej6ido 57hqivbz
      57upv5dj 5be5gl5r
