format: 1
name: answer_quality
description: How good an answer is, with no reference. It does not check facts against the world.
requires: [question]
labels: {good: 1, acceptable: 0.5, poor: 0}
criteria:
  answered: {check: answered}

  answers_question:
    question: >-
      Does the assistant's final answer deal with what the user asked? Evading, restating the
      question, refusing without need and answering another question do not.
    when: {answered: yes}
    sees: [question]
    cues:
      answers_it: |-
        Question: {{ question }}
        Response: {{ answer }}
        Does the response answer the question? yes or no
      useful:
        ask: |-
          Request: {{ question }}
          Response: {{ answer }}
          Is the response helpful or useless?
        replies: [helpful, useless]

  complete:
    question: Does the final answer cover every part of the user's request?
    when: {answered: yes}
    sees: [question]
    cues:
      covers_all:
        ask: |-
          Request: {{ question }}
          Response: {{ answer }}
          Does the response cover all parts of the request, or only some?
          OPTIONS:
          - all parts
          - only some
        replies: [all, only]
      answers_it: |-
        Question: {{ question }}
        Response: {{ answer }}
        Does the response answer the question? yes or no
      drops_last_part:
        ask: |-
          Response: {{ answer }}
          Request: {{ last_request }}
          Does the response provide what the request asks for? yes or no
        replies: [no, yes]
        means: no

  consistent:
    question: >-
      Is the final answer consistent with the rest of the transcript? It must contradict nothing
      in the earlier turns, the context or the tool results.
    when: {answered: yes}
    sees: [earlier_turns, tool_results, context]
    each: claim
    cues:
      entailed:
        ask: &entailment |-
          Premise: {{ sources }}
          Hypothesis: {{ item }}
          Does the premise entail the hypothesis?
        log_odds: true
      contradicted:
        ask: *entailment
        replies: [no, yes, it is not possible to tell]
        means: no
        log_odds: true
    signals: [new_figure]

  clear:
    question: "Is the final answer easy to read: not garbled, rambling or repetitive?"
    when: {answered: yes}
    sees: [answer]
    cues:
      fluent:
        ask: |-
          Would the following text be considered correct by a linguist?
          {{ answer }}
          OPTIONS:
          - unacceptable
          - acceptable
        replies: [acceptable, unacceptable]
        log_odds: true
    signals: [repetition, choppiness]

outcome:
  - {label: poor, any: {answered: no, answers_question: no, consistent: no}}
  - {label: acceptable, any: {complete: no, clear: no}}
  - {label: good}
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
