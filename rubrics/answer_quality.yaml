format: 1
name: answer_quality
description: How good an answer is, with no reference. It does not check facts against the world.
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
    signals: [question_overlap, repetition, overlap]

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
    signals: [question_overlap, length]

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
    signals: [new_figure, overlap]

  clear:
    question: "Is the final answer easy to read: not garbled, rambling or repetitive?"
    when: {answered: yes}
    sees: [answer]
    cues:
      well_written:
        ask: |-
          Text: {{ answer }}
          Is this text clear or confusing?
        replies: [clear, confusing]
      fluent: |-
        Text: {{ answer }}
        Is the text grammatical and well written? yes or no
    signals: [repetition, length]

outcome:
  - {label: poor, any: {answered: no, answers_question: no, consistent: no}}
  - {label: acceptable, any: {complete: no, clear: no}}
  - {label: good}
