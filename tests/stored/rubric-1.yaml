format: 1
name: stored
description: A rubric with each kind of part.
params: {strict: false}
labels: {good: 1, bad: {score: 0, description: It fails.}}
criteria:
  answered: {check: answered}
  kind:
    question: Is the reply kind?
    when: {answered: yes}
    sees: [question]
    cues:
      friendly: "Reply: {{ answer }} Is it friendly?"
    signals: [length]
outcome:
- {label: bad, any: {answered: no, kind: no}}
- {label: good}
examples:
- items:
  - {role: assistant, text: Go away.}
  answers: {kind: no}
fitted:
  local:google/flan-t5-large:
    sets: [stored:dev]
    criteria:
      kind:
        yes: {intercept: -1.5, friendly: 3.0, length: 0.5}
    abstention:
      max_error: 0.1
      confidence: 0.95
      cases: 400
      groups: 400
      bounds:
      - {max_error: 0.1, threshold: 0.78, answered: 0.74}
