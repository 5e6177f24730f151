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
    sees: [transcript, tools]
    each: repeat
    findings: true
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
    findings: true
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
    findings: true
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
    findings: true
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
    findings: true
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
    findings: true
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
    findings: true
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
    findings: true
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
