# yaml-language-server: $schema=../../../../docs/experiment.schema.json
version: 1
description: Shipping is lost, and payment slows down before it is back.
steps:
  - target: { service: checkout, dependency: shipping }
    fault: { type: partition, durationSeconds: 30s }
  - target: { service: checkout, dependency: payment }
    fault: { type: latency, latencyMs: 200ms, durationSeconds: 15s }
    startAfterSeconds: 15s
