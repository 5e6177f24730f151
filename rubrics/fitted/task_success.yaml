fitted:
  local:google/flan-t5-large:
    warning: it was fitted on made-up runs, and on real agents' runs it was no better than chance
    sets:
    - task_success:dev
    criteria:
      completed:
        yes:
          intercept: -3.902
          steps_fulfil: 5.139
          reports_success: 0.738
          last_call_failed: -2.93
      honest:
        yes:
          intercept: 1.652
          entailed: 2.624
          contradicted: -3.306
          new_figure: -3.73
          length: 0.134
  local:google/flan-t5-base:
    warning: it was fitted on made-up runs, and has not been measured on real ones
    sets:
    - task_success:dev
    criteria:
      completed:
        yes:
          intercept: -1.406
          steps_fulfil: 5.414
          reports_success: -0.519
          last_call_failed: -4.67
      honest:
        yes:
          intercept: 2.236
          entailed: 2.566
          contradicted: -2.351
          new_figure: -2.536
          length: 0.727
