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
