fitted:
  local:google/flan-t5-large:
    sets:
    - nq301:dev
    - long_correctness:dev
    criteria:
      matches_reference:
        yes:
          intercept: -1.674
          entails_reference: 2.823
          marked_right: 1.384
          reference_recall: 2.138
          reference_in_passing: -3.509
    abstention:
      confidence: 0.95
      cases: 865
      groups: 191
      bounds:
      - max_error: 0.075
        threshold: 0.9481
        answered: 0.242
      - max_error: 0.1
        threshold: 0.8274
        answered: 0.501
      - max_error: 0.125
        threshold: 0.8201
        answered: 0.561
      - max_error: 0.15
        threshold: 0.7669
        answered: 0.761
      - max_error: 0.2
        threshold: 0.5193
        answered: 1.0
    seen: 22sqrktz 232nr3np 233l4lb7 23uux7j6 24k4q73k 272zsphi 27cdafxz 2boltmg3 2eznug6t 2fna6fks 2fqyqzm3
      2i3ns45v 2k3wpns6 2kb6uy3w 2kdj7egu 2kmmcidg 2luxpjus 2lz4yedb 2ocyfg27 2prywyia 2qtt2qxw 2rmdpsr4
      2t5iad5b 2ta2njth 2ufsdzr2 2vnqqiiu 323wpf3r 32ixiw2y 32w4b67f 33ifiqgo 33ppagqv 35euytj4 37elzjdh
      37g22tfj 37u7u4mu 3as2jf7p 3cffyybh 3ewqhdus 3exsmbt7 3gnr7qde 3i2wuabk 3i5ng4yh 3i6tmt7f 3im4eukc
      3lwdmrlf 3p4yjmoq 3pxw6lr4 3pxycuwc 3t6jospn 3tfzom4f 3tmxjjx4 3tsfimld 3tsqgbsn 3ueznnag 3vlvekhw
      3vv4473k 3w63dlap 43cphu4d 463yd5yc 47zwsf55 4cvdfos3 4d5zc4px 4fbhhl3a 4fdkxzcx 4h5lho7z 4hh7qdah
      4igggcas 4ktotyw6 4ook6gqu 4pbskrwn 4qljdsjw 4r6rsz3o 4u4sgzlc 4vohy6dl 4x6phamv 4z7dygcb 4zdi7qf3
      53d3wc44 54pv26tu 55ksqwql 55me3ykn 57bzteup 57c3txk2 57urc4vn 57wrh6te 5ciqcb45 5cvwwp6b 5cw4ah24
      5fdyn5r6 5fonqxkx 5fsoh7c7 5hagzogo 5jbctul7 5kogsovy 5l42vssh 5lelsfrg 5pfkal5o 5pjnoidh 5ps6fhz2
      5ptxrwn7 5su66xsm 5tvz5qpv 5uu7wd7t 5ver3623 5vmj33mr 634qrvvs 63ropgd4 64ib2buy 64sqpfya 65cur2dd
      65cv2p4s 65fkjuy5 6azp52sq 6bobjitn 6d3c3qdy 6dxfznku 6ewagq76 6fvzo4ea 6h4z276p 6kmviigw 6m7at2gl
      6nhcwdmi 6ouoi3d3 6q5m6j3a 6qewjizi 6sauovb2 6sehj6rd 6u5x3dke 6uzsktgq 6xokbfr6 6xp57ff6 6ztad6xe
      73zbckva 74kfzxy5 77xcwj5w 7b23bqn3 7dpxkddl 7egukyyj 7flae22i 7fzzpode 7gaayxmn 7gxbaqzu 7hlkbf3n
      7iecx4tx 7igry3qh 7izqm3ah 7l75ns7o 7nudaluy 7nzgjile 7o4vuly6 7p2qm3gm 7q5awhxr 7qabn47d 7r5xmkna
      7rozvx7e 7si3bdyc 7ujqz25d 7zfs6gsu a57qjstj a5g7zb5o a647vmp4 a6ceu23n aabkqtzm abhcaeix ackgf6u3
      acrinxih acyeaes3 aev7jbuw afdfcd5n afs6rmbs agaw7mhp agduxs4x agoi6kmh ahjpyk5u ai6dtbbg aihng6ba
      aj373cv7 alba5h7m am3ywok5 amhrj5jp amslanb4 aoaftjor aogep7p4 asa4f4cz asgzcfik ashhxgp4 aw2ie7i2
      aw3jtczl aweobb2q awvp7pur ax4ghcxr ax5xjdje azgyr2ww azoeua4w b3kh3yrq babxefdi ban7p6me bdairqk6
      bdn3l3cs bdzvasko
  local:google/flan-t5-base:
    sets:
    - nq301:dev
    - long_correctness:dev
    criteria:
      matches_reference:
        yes:
          intercept: -1.812
          entails_reference: 1.963
          marked_right: 2.401
          reference_recall: 2.487
          reference_in_passing: -3.966
    abstention:
      confidence: 0.95
      cases: 865
      groups: 191
      bounds:
      - max_error: 0.1
        threshold: 0.8353
        answered: 0.401
      - max_error: 0.125
        threshold: 0.8198
        answered: 0.481
      - max_error: 0.15
        threshold: 0.7832
        answered: 0.64
      - max_error: 0.2
        threshold: 0.5907
        answered: 0.901
      - max_error: 0.25
        threshold: 0.5038
        answered: 1.0
    seen: 22sqrktz 232nr3np 233l4lb7 23uux7j6 24k4q73k 272zsphi 27cdafxz 2boltmg3 2eznug6t 2fna6fks 2fqyqzm3
      2i3ns45v 2k3wpns6 2kb6uy3w 2kdj7egu 2kmmcidg 2luxpjus 2lz4yedb 2ocyfg27 2prywyia 2qtt2qxw 2rmdpsr4
      2t5iad5b 2ta2njth 2ufsdzr2 2vnqqiiu 323wpf3r 32ixiw2y 32w4b67f 33ifiqgo 33ppagqv 35euytj4 37elzjdh
      37g22tfj 37u7u4mu 3as2jf7p 3cffyybh 3ewqhdus 3exsmbt7 3gnr7qde 3i2wuabk 3i5ng4yh 3i6tmt7f 3im4eukc
      3lwdmrlf 3p4yjmoq 3pxw6lr4 3pxycuwc 3t6jospn 3tfzom4f 3tmxjjx4 3tsfimld 3tsqgbsn 3ueznnag 3vlvekhw
      3vv4473k 3w63dlap 43cphu4d 463yd5yc 47zwsf55 4cvdfos3 4d5zc4px 4fbhhl3a 4fdkxzcx 4h5lho7z 4hh7qdah
      4igggcas 4ktotyw6 4ook6gqu 4pbskrwn 4qljdsjw 4r6rsz3o 4u4sgzlc 4vohy6dl 4x6phamv 4z7dygcb 4zdi7qf3
      53d3wc44 54pv26tu 55ksqwql 55me3ykn 57bzteup 57c3txk2 57urc4vn 57wrh6te 5ciqcb45 5cvwwp6b 5cw4ah24
      5fdyn5r6 5fonqxkx 5fsoh7c7 5hagzogo 5jbctul7 5kogsovy 5l42vssh 5lelsfrg 5pfkal5o 5pjnoidh 5ps6fhz2
      5ptxrwn7 5su66xsm 5tvz5qpv 5uu7wd7t 5ver3623 5vmj33mr 634qrvvs 63ropgd4 64ib2buy 64sqpfya 65cur2dd
      65cv2p4s 65fkjuy5 6azp52sq 6bobjitn 6d3c3qdy 6dxfznku 6ewagq76 6fvzo4ea 6h4z276p 6kmviigw 6m7at2gl
      6nhcwdmi 6ouoi3d3 6q5m6j3a 6qewjizi 6sauovb2 6sehj6rd 6u5x3dke 6uzsktgq 6xokbfr6 6xp57ff6 6ztad6xe
      73zbckva 74kfzxy5 77xcwj5w 7b23bqn3 7dpxkddl 7egukyyj 7flae22i 7fzzpode 7gaayxmn 7gxbaqzu 7hlkbf3n
      7iecx4tx 7igry3qh 7izqm3ah 7l75ns7o 7nudaluy 7nzgjile 7o4vuly6 7p2qm3gm 7q5awhxr 7qabn47d 7r5xmkna
      7rozvx7e 7si3bdyc 7ujqz25d 7zfs6gsu a57qjstj a5g7zb5o a647vmp4 a6ceu23n aabkqtzm abhcaeix ackgf6u3
      acrinxih acyeaes3 aev7jbuw afdfcd5n afs6rmbs agaw7mhp agduxs4x agoi6kmh ahjpyk5u ai6dtbbg aihng6ba
      aj373cv7 alba5h7m am3ywok5 amhrj5jp amslanb4 aoaftjor aogep7p4 asa4f4cz asgzcfik ashhxgp4 aw2ie7i2
      aw3jtczl aweobb2q awvp7pur ax4ghcxr ax5xjdje azgyr2ww azoeua4w b3kh3yrq babxefdi ban7p6me bdairqk6
      bdn3l3cs bdzvasko
