fitted:
  local:google/flan-t5-large:
    sets:
    - answer_quality:dev
    criteria:
      answers_question:
        yes:
          intercept: -6.399
          answers_it: 5.466
          useful: 5.127
      complete:
        yes:
          intercept: -4.704
          covers_all: 3.448
          answers_it: 5.047
          drops_last_part: -6.377
      consistent:
        yes:
          intercept: 2.12
          entailed: -1.198
          contradicted: -4.954
          new_figure: -0.916
      clear:
        yes:
          intercept: 2.612
          fluent: 2.859
          repetition: -15.167
          choppiness: -9.46
  local:google/flan-t5-base:
    sets:
    - answer_quality:dev
    criteria:
      answers_question:
        yes:
          intercept: -2.058
          answers_it: 4.738
          useful: 1.934
      complete:
        yes:
          intercept: -2.266
          covers_all: 2.208
          answers_it: 3.4
          drops_last_part: -2.918
      consistent:
        yes:
          intercept: 2.999
          entailed: 1.548
          contradicted: -2.116
          new_figure: -0.627
      clear:
        yes:
          intercept: 2.388
          fluent: 5.7
          repetition: -13.549
          choppiness: -8.64
