receivers:
  otlp:
    protocols:
      http: { endpoint: '127.0.0.1:${env:OTLP_PORT}' }
connectors:
  span_metrics:
exporters:
  prometheus: { endpoint: '127.0.0.1:${env:PORT}' }
service:
  telemetry:
    metrics: { level: none }
  pipelines:
    traces: { receivers: [otlp], exporters: [span_metrics] }
    metrics: { receivers: [span_metrics], exporters: [prometheus] }
