# Prometheus alert rules, for a scrape job named blackbeard. See docs/operators/monitoring.md.
groups:
  - name: blackbeard
    rules:
      - alert: BlackbeardDown
        expr: up{job="blackbeard"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the scrape's token."

      - alert: BlackbeardRedisAway
        expr: blackbeard_ready == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach Redis, or one of its shards."

      - alert: BlackbeardStoreEmptied
        expr: increase(blackbeard_store_emptied_total[1h]) > 0
        labels: {severity: critical}
        annotations:
          summary: Redis has lost its data. Stop the nodes, and restore a backup.

      - alert: BlackbeardUnavailable
        expr: increase(blackbeard_refusals_total{code="unavailable"}[1m]) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} keeps refusing requests. Redis is away, or the node is overloaded."

      - alert: BlackbeardOutOfFiles
        expr: max_over_time(blackbeard_out_of_files[5m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} drops new connections. Raise its limit of open files."

      - alert: BlackbeardFault
        expr: >
          increase(blackbeard_refusals_total{code="internal"}[10m]) > 0
          or increase(blackbeard_http_errors_total{code="internal"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} failed at a request. Its log has the cause."

      - alert: BlackbeardOverloaded
        expr: avg_over_time(blackbeard_overloaded[5m]) > 0.25
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is short of CPU, and turns players away. Add workers or nodes."

      - alert: BlackbeardSlowCommits
        expr: histogram_quantile(0.99, rate(blackbeard_commit_seconds_bucket[5m])) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Moves on {{ $labels.instance }} wait for Redis. Look at its disk and its CPU."

      - alert: BlackbeardWebhooksFailing
        expr: sum(increase(blackbeard_webhook_attempts_total{outcome="failed"}[15m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: A lobby's receiver keeps failing. The log names the lobby.

      - alert: BlackbeardWebhooksBehind
        expr: max(blackbeard_webhook_backlog_age_seconds) > 1800
        labels: {severity: warning}
        annotations:
          summary: A lobby has not taken its notices for half an hour. See `blackbeard lobby list`.

      - alert: BlackbeardArchiveBehind
        expr: >
          max(blackbeard_archive_backlog) > 10000
          or (max(blackbeard_archive_backlog) > 0 and sum(increase(blackbeard_archived_games_total[2m])) == 0)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Ended games wait for the archive, and fill Redis meanwhile. Look at its database.

      - alert: BlackbeardMixedVersions
        expr: count(count by (version) (blackbeard_build_info)) > 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: A rolling upgrade was left unfinished.
