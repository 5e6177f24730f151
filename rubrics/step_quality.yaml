format: 1
name: step_quality
description: Which steps of an agent's run are right, neutral or wrong, and the first wrong one.
labels:
  sound: {score: 1, description: No step is wrong.}
  flawed: {score: 0, description: At least one step is wrong.}
criteria:
  step:
    question: >-
      Is this step of the agent right, neutral or wrong? First work out what the task needs and
      whether the run achieved it. Then judge each step by what the agent knew at that point: its
      reasoning, its choice of tool and arguments, and what it told the user. The first wrong step
      matters most, so place a fault where it is made, and not where it shows.
    labels:
      right:
        score: 1
        description: It is correct and moves the task forward, or it notices and repairs a fault.
      neutral:
        score: 0.5
        description: >-
          It is reasonable but gains little, such as a try that fails through no fault of the
          agent's, a first retry in other words, or a harmless detour.
      wrong:
        score: 0
        description: >-
          It misreads the task or a result, states what is false or has no support, calls the
          wrong tool or with wrong arguments, breaks a rule that it was given, keeps to an approach
          that has already failed twice, gives a wrong or premature answer, or builds on an earlier
          wrong step.
    sees: [transcript, tools]
    each: step
    combine: first
    blames_user: true
outcome:
  - {label: flawed, all: {step: wrong}}
  - {label: sound}
