fitted:
  local:google/flan-t5-large:
    sets:
    - begin:dev
    - long_groundedness:dev
    criteria:
      grounded:
        yes:
          intercept: 0.908
          entailed: 2.221
          snippet: 2.571
          strays_from_snippet: -2.927
          adds_to_snippet: -9.006
          personal_beyond_snippet: -2.132
          new_figure: -1.744
          new_name: -2.592
    abstention:
      confidence: 0.95
      cases: 502
      groups: 301
      bounds:
      - max_error: 0.03
        threshold: 0.9619
        answered: 0.582
      - max_error: 0.05
        threshold: 0.8796
        answered: 0.761
      - max_error: 0.075
        threshold: 0.7221
        answered: 0.9
      - max_error: 0.1
        threshold: 0.605
        answered: 0.96
      - max_error: 0.125
        threshold: 0.5111
        answered: 1.0
    seen: 23jnbsc2 255oj642 25tjhyqs 263tkp3q 26j363da 27b6wzqc 2ck3chdw 2clwtaky 2ct7mvxh 2epq5pno 2f4mlh5t
      2kh2scje 2n43ybu5 2nls52id 2ohgdlyf 2q42spps 2su7so3p 2th6ih3x 2twg7gji 2umafd3z 2uqvi565 2whppflw
      2wpafuab 2xg5lln4 2zn637wf 32roipk6 33v6slvw 346nhc5m 34j7qx7j 356hkrlo 3bcal263 3coxe3g4 3ddwwzvk
      3eifceoh 3gntl32u 3he54a4i 3kyuhcl6 3nrymevb 3phf6swx 3prlyzug 3qqcq57o 3siaaxke 3toefa7g 3uatj33l
      3uja3kps 3vzdn4ey 3w5fcwvj 3yio2ft5 455o32su 4cojzqbb 4ctvfrzx 4dv4tbdg 4e4uowdp 4gaycuvo 4j5d3zfj
      4la5okwl 4miz42an 4obr2cpt 4p2jmviu 4rdw7ftm 4regsiws 4sdbjhpt 4tz67gfm 4uh37acb 4uruhrib 4v7xghxe
      4vlikymq 4wx6xwtf 4y2la2ub 557lgieh 55kfa2gg 563qheuj 57ej6ido 57hqivbz 57upv5dj 5be5gl5r 5efk2g2g
      5hlqe5cc 5hwnimtj 5ipkv45i 5qjwi7ie 5s4lqyae 5sr5c7zn 5xvq6uvc 5ypwzgz3 66s7ysyc 66x3mbnk 674e4fy7
      67ratigv 6ae264om 6agzfjhx 6ajk6asd 6cqaor7l 6ehpdwcq 6hhjfwyy 6hiuabr3 6hukohpv 6mkgcqyb 6n2h6jm3
      6nphorbd 6omvkhdj 6qqsaoqs 6rbw3yeu 6sw6l6ks 6uxb32gq 6vh54nek 6wxl77hv 6xbm6uhp 6xraartv 6yiomsdl
      74u5s2t5 7arevykv 7c6ofqn4 7nmozubg 7o723hsp 7pa56sgu 7pixk2tj 7sumorpn 7xfs5md6 7xmedadh a2srdtme
      aat3p2ng ablxt7a6 adh3szh7 adrvm5f3 ae532xqc agfonhod ahws7sgv aipxxe7t all3nj3m asot24jx asscpqdj
      at2xs3gn atb5qnyq av36vpzw avlbrdrb aw3gcg3z b2oiqhbh b3llw6jj b3zgq367 b5qmcyfx ba63at3h bavbtsmp
      bhnbp44n bhzokmtt bkz4hi3v bmzg55ht bsgqspum bv42lgab bwclyvum byk25iht c3ksxtyd c5zqmejm cbjc5rw6
      cbst3vvi ccm5gble ce4fijxq ceredjho cl26vzse cl7rn2k7 clagqjkz clcqjtvx cm4j45rf co5fqimj coyi3ouf
      cpegfs5i cpqqv7ec cq5z2e5o csvkoqfk ct5opdud cvmbfeyx d6pbo6qy dbrxjkg2 dcrfirnw dctgpfjk dicyazhi
      dikcvqlz djomssyb dmzm3tfd dndjxhav dtbcbigp du3pjffe dwaambmm dx3vboo5 dzu7i2rd e255zsvn e2qbly2u
      e35phb2e e4r5cdiq ebjcxsa4 ehzqrd4z ejnmv3qv ekwyirhf el2ps6iq enoey557 er3cg7rc errwhsym es5lmboq
      eva6smq7 exgygx67
  local:google/flan-t5-base:
    sets:
    - begin:dev
    - long_groundedness:dev
    criteria:
      grounded:
        yes:
          intercept: 1.132
          entailed: 2.007
          snippet: 2.912
          strays_from_snippet: -3.494
          adds_to_snippet: -8.55
          personal_beyond_snippet: -2.137
          new_figure: -3.517
          new_name: -3.428
    abstention:
      confidence: 0.95
      cases: 502
      groups: 301
      bounds:
      - max_error: 0.03
        threshold: 0.9463
        answered: 0.602
      - max_error: 0.05
        threshold: 0.9128
        answered: 0.681
      - max_error: 0.075
        threshold: 0.7792
        answered: 0.821
      - max_error: 0.1
        threshold: 0.6811
        answered: 0.9
      - max_error: 0.125
        threshold: 0.5865
        answered: 0.96
      - max_error: 0.15
        threshold: 0.515
        answered: 1.0
    seen: 23jnbsc2 255oj642 25tjhyqs 263tkp3q 26j363da 27b6wzqc 2ck3chdw 2clwtaky 2ct7mvxh 2epq5pno 2f4mlh5t
      2kh2scje 2n43ybu5 2nls52id 2ohgdlyf 2q42spps 2su7so3p 2th6ih3x 2twg7gji 2umafd3z 2uqvi565 2whppflw
      2wpafuab 2xg5lln4 2zn637wf 32roipk6 33v6slvw 346nhc5m 34j7qx7j 356hkrlo 3bcal263 3coxe3g4 3ddwwzvk
      3eifceoh 3gntl32u 3he54a4i 3kyuhcl6 3nrymevb 3phf6swx 3prlyzug 3qqcq57o 3siaaxke 3toefa7g 3uatj33l
      3uja3kps 3vzdn4ey 3w5fcwvj 3yio2ft5 455o32su 4cojzqbb 4ctvfrzx 4dv4tbdg 4e4uowdp 4gaycuvo 4j5d3zfj
      4la5okwl 4miz42an 4obr2cpt 4p2jmviu 4rdw7ftm 4regsiws 4sdbjhpt 4tz67gfm 4uh37acb 4uruhrib 4v7xghxe
      4vlikymq 4wx6xwtf 4y2la2ub 557lgieh 55kfa2gg 563qheuj 57ej6ido 57hqivbz 57upv5dj 5be5gl5r 5efk2g2g
      5hlqe5cc 5hwnimtj 5ipkv45i 5qjwi7ie 5s4lqyae 5sr5c7zn 5xvq6uvc 5ypwzgz3 66s7ysyc 66x3mbnk 674e4fy7
      67ratigv 6ae264om 6agzfjhx 6ajk6asd 6cqaor7l 6ehpdwcq 6hhjfwyy 6hiuabr3 6hukohpv 6mkgcqyb 6n2h6jm3
      6nphorbd 6omvkhdj 6qqsaoqs 6rbw3yeu 6sw6l6ks 6uxb32gq 6vh54nek 6wxl77hv 6xbm6uhp 6xraartv 6yiomsdl
      74u5s2t5 7arevykv 7c6ofqn4 7nmozubg 7o723hsp 7pa56sgu 7pixk2tj 7sumorpn 7xfs5md6 7xmedadh a2srdtme
      aat3p2ng ablxt7a6 adh3szh7 adrvm5f3 ae532xqc agfonhod ahws7sgv aipxxe7t all3nj3m asot24jx asscpqdj
      at2xs3gn atb5qnyq av36vpzw avlbrdrb aw3gcg3z b2oiqhbh b3llw6jj b3zgq367 b5qmcyfx ba63at3h bavbtsmp
      bhnbp44n bhzokmtt bkz4hi3v bmzg55ht bsgqspum bv42lgab bwclyvum byk25iht c3ksxtyd c5zqmejm cbjc5rw6
      cbst3vvi ccm5gble ce4fijxq ceredjho cl26vzse cl7rn2k7 clagqjkz clcqjtvx cm4j45rf co5fqimj coyi3ouf
      cpegfs5i cpqqv7ec cq5z2e5o csvkoqfk ct5opdud cvmbfeyx d6pbo6qy dbrxjkg2 dcrfirnw dctgpfjk dicyazhi
      dikcvqlz djomssyb dmzm3tfd dndjxhav dtbcbigp du3pjffe dwaambmm dx3vboo5 dzu7i2rd e255zsvn e2qbly2u
      e35phb2e e4r5cdiq ebjcxsa4 ehzqrd4z ejnmv3qv ekwyirhf el2ps6iq enoey557 er3cg7rc errwhsym es5lmboq
      eva6smq7 exgygx67
