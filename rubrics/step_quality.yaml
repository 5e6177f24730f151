format: 1
name: step_quality
description: Which steps of an agent's run are right, neutral or wrong, and the first wrong one.
labels:
  sound: {score: 1, description: No step is wrong.}
  flawed: {score: 0, description: At least one step is wrong.}
criteria:
  step:
    question: Is this step of the agent right, neutral or wrong?
    labels: {right: 1, neutral: 0.5, wrong: 0}
    each: step
    findings: true
    combine: first
outcome:
  - {label: flawed, all: {step: wrong}}
  - {label: sound}
