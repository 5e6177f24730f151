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
    sees: [context, tool_calls, tool_results]
    each: claim
    cues:
      entailed:
        ask: |-
          Premise: {{ sources }}
          Hypothesis: {{ item }}
          Does the premise entail the hypothesis?
        log_odds: true
    signals:
      - snippet
      - strays_from_snippet
      - adds_to_snippet
      - personal_beyond_snippet
      - new_figure
      - new_name
outcome:
  - {label: grounded, all: {grounded: yes}}
  - {label: ungrounded}
