fitted:
  local:google/flan-t5-large:
    sets:
    - routed_answer:dev
    criteria:
      grounded:
        yes:
          intercept: 2.942
          entailed: 3.106
          small_talk: 3.147
          misplaced_figure: -6.27
          new_name: -0.982
      matches_reference:
        yes:
          intercept: -5.397
          entails_reference: 5.968
          marked_right: 3.73
          reference_recall: 1.735
          other_figure: -2.111
      helpful:
        yes:
          intercept: -2.455
          answers_it: 5.296
          same_topic: 3.538
          question_overlap: 5.53
          holds_back: 3.627
  local:google/flan-t5-base:
    sets:
    - routed_answer:dev
    criteria:
      grounded:
        yes:
          intercept: 1.936
          entailed: 1.44
          small_talk: 3.99
          misplaced_figure: -5.211
          new_name: -2.113
      matches_reference:
        yes:
          intercept: -5.538
          entails_reference: 9.63
          marked_right: 1.472
          reference_recall: 1.772
          other_figure: -1.815
      helpful:
        yes:
          intercept: -0.952
          answers_it: 7.675
          same_topic: 7.305
          question_overlap: 5.527
          holds_back: 2.527
