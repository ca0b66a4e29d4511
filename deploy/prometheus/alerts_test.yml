# For "promtool test rules". Each alert is silent at the first time, and fires at the second.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'dejaplan_database_up{pod="a"}', values: 0x60}
      - {series: 'dejaplan_database_up{pod="b"}', values: 1x20 0x40}
    alert_rule_test:
      - {alertname: DejaplanDown, eval_time: 20m}
      - alertname: DejaplanDown
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica is up and can reach its database.

  - interval: 1m
    input_series:
      - {series: 'dejaplan_last_delivery_timestamp_seconds', values: 60x3100}
    alert_rule_test:
      - {alertname: DejaplanQuiet, eval_time: 47h}
      - alertname: DejaplanQuiet
        eval_time: 50h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: No delivery has come for two days. Run "bot doctor".

  - interval: 1m
    input_series:
      - {series: 'dejaplan_missed_deliveries', values: 5x20 0x10 5x100}
    alert_rule_test:
      - {alertname: DejaplanMissingDeliveries, eval_time: 65m}
      - alertname: DejaplanMissingDeliveries
        eval_time: 2h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: GitHub lists deliveries that failed, and asking again has not brought them. Run "bot doctor".

  - interval: 1m
    input_series:
      - {series: 'dejaplan_jobs_pending{queue="import"}', values: 9000-5x120}
      - {series: 'dejaplan_jobs_pending{queue="bulk"}', values: 0+5x120}
    alert_rule_test:
      - {alertname: DejaplanQueueGrowing, eval_time: 30m}
      - alertname: DejaplanQueueGrowing
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning, queue: bulk}
            exp_annotations:
              summary: The bulk queue has been growing for half an hour.

  - interval: 1m
    input_series:
      - {series: 'dejaplan_jobs_overdue_seconds{queue="live"}', values: 0+60x30}
    alert_rule_test:
      - {alertname: DejaplanQueueStuck, eval_time: 10m}
      - alertname: DejaplanQueueStuck
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: New issues wait minutes for a worker.

  - interval: 1m
    input_series:
      - {series: 'dejaplan_rate_limit_left_ratio', values: 0.25x20 0x40}
    alert_rule_test:
      - {alertname: DejaplanRateLimitSpent, eval_time: 20m}
      - alertname: DejaplanRateLimitSpent
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: An installation has no calls left. The dashboard's Status page says which.

  - interval: 1m
    input_series:
      - {series: 'dejaplan_catalog_rejected', values: 0x20 1x40}
    alert_rule_test:
      - {alertname: DejaplanCatalogRejected, eval_time: 20m}
      - alertname: DejaplanCatalogRejected
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: The latest commit of CATALOG_REPO is not in force. "bot status" says why.
