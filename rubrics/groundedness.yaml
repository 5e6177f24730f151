format: 1
name: groundedness
description: Whether the context and the tool results support the answer.
requires: [answer, context|tool_results]
labels: {grounded: 1, ungrounded: 0}
criteria:
  grounded:
    question: Do the context and the tool results support the assistant's final answer?
    labels:
      yes: {score: 1, description: "All that it states follows from them, in any wording."}
      no: {score: 0, description: "Something in it goes against them or beyond them, even if true."}
    sees: [context, tool_results]
    each: claim
    cues:
      entailed: |-
        Premise: {{ sources }}
        Hypothesis: {{ item }}
        Does the premise entail the hypothesis?
    signals: [answer_overlap, new_words, new_figure]
outcome:
  - {label: grounded, all: {grounded: yes}}
  - {label: ungrounded}
