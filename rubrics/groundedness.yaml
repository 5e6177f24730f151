format: 1
name: groundedness
description: Whether the context and the tool results support the answer.
params:
  strict: false  # for a hosted model: loose wording fails too
requires: [answer, context|tool_results]
labels: {grounded: 1, ungrounded: 0}
criteria:
  grounded:
    question: >-
      Do the sources support this claim of the assistant's final answer? The sources are the
      context and the tool results. Read the claim with the question and the sentences around it,
      and check every figure, name and detail in it. A field that is null or absent says neither
      yes nor no.
    labels:
      yes: {score: 1, description: "All that it states follows from them, in any wording."}
      no: {score: 0, description: "Something in it goes against them or beyond them, even if true."}
    sees: [context, tool_calls, tool_results]
    each: claim
    findings: true
    windows: best
    grades:
      supported:
        means: yes
        description: >-
          The sources say it in any wording, or it follows from them. So does a sentence that
          states no fact, such as a greeting, a lead-in or a true remark on what the sources lack.
      loose:
        means: yes
        unless: {params.strict: true}
        description: >-
          The gist is in the sources, but it is worded more broadly or strongly, adds harmless
          colour, draws an inference that most readers would, or blurs a side detail as summaries
          do, such as by running two facts together or citing the wrong passage or speaker. Choose
          this whenever the fault is arguable, or shows only on a very close reading.
      unsupported:
        means: no
        description: It plainly adds a fact, figure, name or instruction that the sources lack, even a true one.
      contradicted:
        means: no
        refutes: true
        description: The sources plainly say otherwise, and the difference would matter to a reader.
    # The rest is for the embedded model.
    first_pass: true
    cues:
      follows:
        ask: &conclusion |-
          {{ support }}
          Can we conclude that "{{ claim }}"?
        log_odds: true
      # The same reply counts for more where one statement has most of the claim, or none has much.
      follows_closely: {ask: *conclusion, log_odds: true, times: closeness}
      follows_in_new_words: {ask: *conclusion, log_odds: true, times: novelty}
      contradicted:
        ask: *conclusion
        replies: [no, yes, it is not possible to tell]
        means: no
        times: closeness
    signals:
      - unsourced_words
      - unsourced_figure
      - unsourced_name
      - against_field
      - short_source
      - adds_to_short_source
      - speaks_of_itself
    signs:
      follows: helps
      follows_closely: helps
      follows_in_new_words: helps
      contradicted: hurts
      unsourced_words: hurts
      unsourced_figure: hurts
      unsourced_name: hurts
      against_field: hurts
      short_source: helps
      adds_to_short_source: hurts
      speaks_of_itself: hurts
outcome:
  - {label: grounded, all: {grounded: yes}}
  - {label: ungrounded}
