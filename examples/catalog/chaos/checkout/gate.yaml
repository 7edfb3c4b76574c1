# yaml-language-server: $schema=../../../../docs/gate.schema.json
version: 1
requires:
  softDependencies: true
  oneReplica: true
  experiments: [slow-payment.yaml]
# No order can be placed without these.
hardDependencies: [cart, payment]
minDurationSeconds: 15s
