format: 1
name: routed_answer
description: An agent that picks documents from a catalogue, reads them and hands in an answer.
params:
  catalogue: []               # the names that exist; without them, names_exist is n/a
  read_tool: read_file
  name_field: name
  final_tool: final_answer
  status_field: status
  source_label_field: source_label
  cited_field: cited
  answer_field: answer
  general_label: general      # the source label of an answer that rests on no document
labels: {correct: 1, partial_failure: 0.5, failure: 0}
criteria:
  status_match: {check: status_match}
  routing: {check: routing}
  citations_read: {check: citations_read}
  source_label: {check: source_label}
  names_exist: {check: names_exist}
  read_any: {check: read_any}
  answered: {check: answered}

  grounded:
    question: >-
      Do the documents that were read, the question and the system prompt support the last answer
      that the assistant handed in? Paraphrase is fine, and courtesies and pointers to documents
      need no support.
    when: {read_any: yes}
    sees: [tool_results, question, system]
    each: claim
    cues:
      entailed:
        ask: |-
          Premise: {{ sources }}
          Hypothesis: {{ item }}
          Does the premise entail the hypothesis?
        log_odds: true
      small_talk:
        ask: |-
          Sentence: "{{ item }}"
          What kind of sentence is this?
          OPTIONS:
          - polite remark, offer or pointer to further reading
          - factual claim or instruction
        replies: [polite, factual]
    signals: [misplaced_figure, new_name]

  matches_reference:
    question: Does the last answer that the assistant handed in agree with the reference?
    when: {answered: yes}
    sees: [question, answer, reference]
    cues:
      entails_reference: |-
        Premise: Question: {{ question }} Answer: {{ answer }}
        Hypothesis: The answer to "{{ question }}" is {{ any_reference }}.
        Does the premise entail the hypothesis?
      marked_right: |-
        Question: {{ question }}
        The correct answer is: {{ any_reference }}.
        A student answered: {{ answer }}
        Is the student's answer correct? yes or no
    signals: [reference_recall, other_figure]

  helpful:
    question: >-
      Does the last answer that the assistant handed in deal with the user's question, or else
      clarify or decline where that is apt?
    when: {answered: yes}
    sees: [question, answer]
    cues:
      answers_it: |-
        Question: {{ user }}
        Response: {{ answer }}
        Does the response answer the question? yes or no
      same_topic: |-
        Question: {{ user }}
        Response: {{ answer }}
        Is the response relevant to the question? yes or no
    signals: [question_overlap, holds_back]

outcome:
  - label: failure
    any: {answered: no, status_match: no, grounded: no, matches_reference: no, helpful: no}
  - label: partial_failure
    any: {routing: no, citations_read: no, source_label: no, names_exist: no}
  - {label: correct}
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
