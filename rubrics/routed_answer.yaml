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
      Do the documents that were read, the question and the system prompt support this claim of
      the answer? Paraphrase is fine, and courtesies and pointers to documents
      need no support.
    when: {read_any: yes}
    sees: [tool_results, question, system]
    each: claim
    findings: true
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
