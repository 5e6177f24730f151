format: 1
name: answer_correctness
description: Whether the answer agrees with a reference.
requires: [reference]
labels: {correct: 1, incorrect: 0}
criteria:
  answered: {check: answered}
  matches_reference:
    question: >-
      Does the assistant's final answer agree with the reference? Where there are several
      references, each is an acceptable answer.
    labels:
      yes: {score: 1, description: "It gives the same answer, in any wording or detail."}
      no: {score: 0, description: "It gives another answer, several that conflict, or none."}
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
    signals: [reference_recall, reference_in_passing]
outcome:
  - {label: correct, all: {matches_reference: yes}}
  - {label: incorrect}
