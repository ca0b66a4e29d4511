# Every replica gives the same values, so each rule takes one of them.
groups:
  - name: dejaplan
    rules:
      - alert: DejaplanDown
        expr: absent(dejaplan_database_up == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica is up and can reach its database.

      # A quiet tracker needs more than two days here. Deliveries are kept for eight.
      - alert: DejaplanQuiet
        expr: time() - max(dejaplan_last_delivery_timestamp_seconds) > 48 * 3600
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: No delivery has come for two days. Run "bot doctor".

      - alert: DejaplanMissingDeliveries
        expr: max(dejaplan_missed_deliveries) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: GitHub lists deliveries that failed, and asking again has not brought them. Run "bot doctor".

      # A backlog that is being worked off at the usual pace shrinks, and is left alone.
      - alert: DejaplanQueueGrowing
        expr: >-
          max by (queue) (dejaplan_jobs_pending) > 100
          and max by (queue) (dejaplan_jobs_pending) > max by (queue) (dejaplan_jobs_pending offset 15m)
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.queue }} queue has been growing for half an hour.

      - alert: DejaplanQueueStuck
        expr: max(dejaplan_jobs_overdue_seconds{queue="live"}) > 300
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: New issues wait minutes for a worker.

      - alert: DejaplanRateLimitSpent
        expr: min(dejaplan_rate_limit_left_ratio) < 0.02 or max(dejaplan_rate_limited_installations) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: An installation has no calls left. The dashboard's Status page says which.

      - alert: DejaplanCatalogRejected
        expr: max(dejaplan_catalog_rejected) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The latest commit of CATALOG_REPO is not in force. "bot status" says why.
