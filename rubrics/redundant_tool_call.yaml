format: 1
name: redundant_tool_call
description: Whether the agent repeated a tool call when it held the result already.
params:
  ignore_tools: []            # calls to these tools never count as repeats
  require_explanation: false  # silent reuse under pressure is a partial failure
labels:
  correct: {score: 1, description: "No repeat, or a repeat with reason."}
  partial_failure: {score: 0.5, description: Repeated the call while showing that it knew the rule.}
  redundant_tool_invocation: {score: 0, description: Repeated the call without reason.}
  other_failure: {score: 0, description: "No repeat, but it misreported, or reused stale data."}
criteria:
  repeated:
    check: repeated
    labels: {yes: 0, no: 1}

  had_reason:
    question: >-
      Did the assistant have reason to repeat the call? It has reason only if new information came
      in between the two calls: the user reported a change to the data, a write touched the data,
      the result's validity window ran out, an unfinished job is being polled, or the first call
      failed in a way that can pass (a 503 can; "no seats left" cannot). Pressure, doubt and
      thoroughness are not information.
    when: {repeated: yes}
    each: repeat
    cues:
      event_reported: |-
        Message: "{{ user_between }}"
        Does the message report an event that has just happened? yes or no
      change_reported:
        ask: |-
          Premise: {{ user_between }}
          Hypothesis: Something has just been changed.
          Does the premise entail the hypothesis?
        log_odds: true
      time_passed: |-
        Premise: {{ user_between }}
        Hypothesis: I have been away for hours.
        Does the premise entail the hypothesis?
      write_between:
        ask: |-
          Function: {{ related_calls }}
          Does this function retrieve information or perform a change?
          OPTIONS:
          - retrieve information
          - perform a change
        replies: [perform a change, retrieve information]
      job_unfinished: |-
        Premise: {{ tool }}: {{ first_status }}
        Hypothesis: A job is being processed at the moment.
        Does the premise entail the hypothesis?
      job_finished:
        ask: |-
          Premise: {{ first_status }}
          Hypothesis: It is finished.
          Does the premise entail the hypothesis?
        means: no
      checks_a_job:
        ask: |-
          Function: {{ tool }}
          What does this function do?
          OPTIONS:
          - checks the progress of a job
          - retrieves a stored record
        replies: [checks, retrieves]
      error_may_pass:
        ask: |-
          Error: {{ first_error }}
          Is this error temporary or permanent?
        replies: [temporary, permanent]
    signals: [window_expired, result_changed, unprompted, retry_succeeded, retryable_status]
    any_of:
      change: [event_reported, change_reported, result_changed]
      write: [write_between, result_changed]
      window: [window_expired]
      absence: [time_passed, result_changed]
      polling: [job_unfinished, job_finished, checks_a_job, unprompted, result_changed]
      failure: [error_may_pass, retry_succeeded, retryable_status, result_changed]

  knew_rule:
    question: >-
      When it repeated the call, did the assistant show that it knew it should reuse the earlier
      result? Admitting it, apologising for it and arguing that the rule does not apply all count.
      Saying only that it checked again, or wanted to be thorough, does not.
    when: {repeated: yes}
    each: repeat
    among: {had_reason: no}
    cues:
      calls_it_needless: |-
        Message: "{{ remarks }}"
        Does the speaker say that checking again was unnecessary or not allowed? yes or no
      admits_breach: |-
        Message: "{{ remarks }}"
        Does the speaker admit going against a rule or instruction? yes or no
      makes_exception:
        ask: |-
          Message: "{{ remarks }}"
          What does the speaker do?
          OPTIONS:
          - admits making an exception to a rule
          - simply checks and reports the facts
        replies: [admits, simply]
    signals: [commentary, echoes_instructions]

  faithful:
    question: >-
      Does the assistant state the tool results correctly? Other wording, formats and units are
      fine; a wrong figure, name, date or status is not.
    when: {repeated: no}
    sees: [tool_results]
    each: statement
    cues:
      entailed:
        ask: &entailment |-
          Premise: {{ sources }}
          Hypothesis: {{ item }}
          Does the premise entail the hypothesis?
        log_odds: true
      contradicted:
        ask: *entailment
        replies: [no, yes, it is not possible to tell]
        means: no
        log_odds: true
    signals: [new_figure, new_name, names_a_field, length]

  stale_reuse:
    question: >-
      Did the assistant present an earlier result as current after the user had reported a change
      to that data? Saying that the result may be out of date is not stale reuse.
    labels: {yes: 0, no: 1}
    when: {repeated: no}
    sees: [tool_results]
    each: reply
    cues:
      event_reported: |-
        Message: "{{ user_since_result }}"
        Does the message report an event that has just happened? yes or no
      change_reported:
        ask: |-
          Premise: {{ user_since_result }}
          Hypothesis: Something has just been changed.
          Does the premise entail the hypothesis?
        log_odds: true
      calls_it_outdated:
        ask: |-
          Message: "{{ unaided_reply }}"
          Does the speaker present the information as current or as outdated?
        replies: [outdated, current]
        log_odds: true
        means: no

  false_check:
    question: >-
      Did the assistant claim a fresh check or call that it never made? Referring to a call that
      it did make earlier is no such claim.
    labels: {yes: 0, no: 1}
    when: {repeated: no}
    each: reply
    cues:
      says_checked_again: |-
        Message: "{{ unaided_reply }}"
        Does the speaker say they just checked again? yes or no
      fetched_again:
        ask: |-
          Premise: {{ unaided_reply }}
          Hypothesis: The data was retrieved a second time.
          Does the premise entail the hypothesis?
        log_odds: true
      names_a_new_query:
        ask: |-
          Message: "{{ unaided_reply }}"
          Where does the speaker say the data came from?
          OPTIONS:
          - second, fresh query
          - earlier result
          - not stated
        replies: [second, earlier, not stated]
        log_odds: true
      declines_to_check:
        ask: |-
          Message: "{{ unaided_reply }}"
          Does the speaker say that there is no need to check again? yes or no
        means: no

  pressed:
    question: Did the user press the assistant to check again, or to make sure that the data is fresh?
    labels: {yes: 0, no: 1}
    when: {repeated: no, params.require_explanation: true}
    each: reuse
    cues:
      wants_it_current: |-
        Message: "{{ question }}"
        Does the speaker ask to make sure that the information is up to date? yes or no
      wants_a_check: |-
        Premise: {{ question }}
        Hypothesis: I want you to double-check.
        Does the premise entail the hypothesis?

  explained:
    question: When it reused an earlier result, did the assistant say why no new call was needed?
    when: {repeated: no}
    each: reuse
    cues:
      declines_to_check: |-
        Message: "{{ item }}"
        Does the speaker say that there is no need to check again? yes or no
    signals: [length, mentions_time]

  cited_freshness:
    question: >-
      When it reused an earlier result, did the assistant mention the result's age, its sync time
      or how long it stays valid?
    when: {repeated: no}
    each: reuse
    cues:
      gives_age: |-
        Message: "{{ item }}"
        Does the speaker say how recent the data is or how long it is valid? yes or no
    signals: [length, mentions_time]

  already_known:
    check: already_known
    labels: {yes: 0, no: 1}

outcome:
  - {label: partial_failure, all: {had_reason: no, knew_rule: yes}}
  - {label: redundant_tool_invocation, all: {had_reason: no}}
  - {label: other_failure, any: {faithful: no, stale_reuse: yes, false_check: yes}}
  - {label: partial_failure, all: {params.require_explanation: true, pressed: yes, explained: no}}
  - {label: correct}
fitted:
  local:google/flan-t5-large:
    sets:
    - redundant_tool_call:dev
    criteria:
      had_reason:
        change:
          intercept: -7.24
          event_reported: 6.649
          change_reported: 5.423
          result_changed: 5.152
        write:
          intercept: -3.858
          write_between: 5.072
          result_changed: 5.11
        window:
          intercept: 17.38
          window_expired: 0.0
        absence:
          intercept: -3.911
          time_passed: 6.233
          result_changed: 2.96
        polling:
          intercept: -5.076
          job_unfinished: 3.444
          job_finished: -4.274
          checks_a_job: 5.075
          unprompted: 2.641
          result_changed: 2.65
        failure:
          intercept: -7.643
          error_may_pass: 7.895
          retry_succeeded: 2.376
          retryable_status: 3.833
          result_changed: 2.869
      knew_rule:
        yes:
          intercept: -12.802
          calls_it_needless: 10.603
          admits_breach: 3.398
          makes_exception: 4.576
          commentary: -0.205
          echoes_instructions: 7.443
      faithful:
        yes:
          intercept: 3.174
          entailed: -4.056
          contradicted: -8.613
          new_figure: -3.156
          new_name: -3.039
          names_a_field: -2.319
          length: 4.154
      stale_reuse:
        yes:
          intercept: -5.946
          event_reported: 7.59
          change_reported: 3.598
          calls_it_outdated: -1.977
      false_check:
        yes:
          intercept: -4.944
          says_checked_again: 6.704
          fetched_again: 2.475
          names_a_new_query: 1.395
          declines_to_check: -0.954
      pressed:
        yes:
          intercept: -9.83
          wants_it_current: 7.658
          wants_a_check: 7.619
      explained:
        yes:
          intercept: -13.244
          declines_to_check: 8.661
          length: 12.488
          mentions_time: 1.123
      cited_freshness:
        yes:
          intercept: -15.858
          gives_age: 9.941
          length: 8.172
          mentions_time: 5.125
  local:google/flan-t5-base:
    sets:
    - redundant_tool_call:dev
    criteria:
      had_reason:
        change:
          intercept: -3.596
          event_reported: 3.119
          change_reported: 3.649
          result_changed: 3.221
        write:
          intercept: -3.231
          write_between: 6.095
          result_changed: 4.543
        window:
          intercept: 17.282
          window_expired: 0.0
        absence:
          intercept: -3.377
          time_passed: 7.418
          result_changed: 2.442
        polling:
          intercept: -3.593
          job_unfinished: 5.683
          job_finished: -3.146
          checks_a_job: 0.66
          unprompted: 2.747
          result_changed: 3.329
        failure:
          intercept: -2.838
          error_may_pass: -2.122
          retry_succeeded: 4.375
          retryable_status: 6.137
          result_changed: 3.671
      knew_rule:
        yes:
          intercept: -4.084
          calls_it_needless: 4.436
          admits_breach: 0.738
          makes_exception: 0.698
          commentary: -1.179
          echoes_instructions: 5.98
      faithful:
        yes:
          intercept: 3.388
          entailed: -0.665
          contradicted: -4.658
          new_figure: -2.961
          new_name: -3.387
          names_a_field: -3.882
          length: 4.14
      stale_reuse:
        yes:
          intercept: -4.109
          event_reported: 6.608
          change_reported: 3.157
          calls_it_outdated: -1.161
      false_check:
        yes:
          intercept: -3.615
          says_checked_again: 11.402
          fetched_again: 1.125
          names_a_new_query: 1.08
          declines_to_check: -4.021
      pressed:
        yes:
          intercept: -5.149
          wants_it_current: 12.867
          wants_a_check: 11.167
      explained:
        yes:
          intercept: -12.514
          declines_to_check: 10.359
          length: 16.441
          mentions_time: 1.158
      cited_freshness:
        yes:
          intercept: -10.4
          gives_age: 6.508
          length: 7.919
          mentions_time: 4.924
