# yaml-language-server: $schema=../../../../docs/experiment.schema.json
version: 1
description: The payment provider has a slow day.
target: { service: checkout, dependency: payment }
fault: { type: latency, latencyMs: 200ms }
