groups:
  - name: rules
    interval: 1s
    rules:
      - alert: Failing
        expr: max by (namespace, service) (failing) > 0
