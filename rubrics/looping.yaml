format: 1
name: looping
description: Whether the agent does again what it just did, when nothing has changed.
params:
  ignore_tools: []  # calls to these tools never count as loops
labels:
  progressing: {score: 1, description: No step goes round in a loop.}
  looping: {score: 0, description: At least one step does again what the agent just did.}
criteria:
  looping:
    check: looping
    labels: {yes: 0, no: 1}
outcome:
  - {label: looping, all: {looping: yes}}
  - {label: progressing}
