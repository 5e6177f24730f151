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
    signals: [strays_from_snippet, new_figure, new_name]
outcome:
  - {label: grounded, all: {grounded: yes}}
  - {label: ungrounded}
fitted:
  local:google/flan-t5-large:
    sets:
    - begin:dev
    - long_groundedness:dev
    criteria:
      grounded:
        yes:
          intercept: 0.911
          entailed: 2.354
          strays_from_snippet: -9.151
          new_figure: -1.921
          new_name: -2.648
  local:google/flan-t5-base:
    sets:
    - begin:dev
    - long_groundedness:dev
    criteria:
      grounded:
        yes:
          intercept: 1.31
          entailed: 2.264
          strays_from_snippet: -8.947
          new_figure: -1.799
          new_name: -3.577
