# What a team might page on, with windows short enough to fire within a drill.
groups:
  - name: services
    interval: 5s
    rules:
      - alert: HighErrorRate
        expr: |
          sum by (namespace, service) (rate(http_server_request_duration_seconds_count{http_response_status_code=~"5.."}[15s]))
            / sum by (namespace, service) (rate(http_server_request_duration_seconds_count[15s]))
            > 0.05
        for: 5s
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.service }} fails {{ $value | humanizePercentage }} of its requests'
      - alert: HighLatency
        expr: |
          histogram_quantile(0.95,
            sum by (namespace, service, le) (rate(http_server_request_duration_seconds_bucket[15s]))
          ) > 0.4
        for: 10s
        labels: { severity: warning }
        annotations:
          summary: 'The p95 of {{ $labels.service }} is {{ $value | humanizeDuration }}'
      - alert: ServiceDown
        expr: max by (namespace, service) (up{job="pods"}) == 0
        for: 10s
        labels: { severity: critical }
        annotations:
          summary: 'No pod of {{ $labels.service }} answers'
