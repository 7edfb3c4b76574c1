# Alerts are grouped and can be silenced, but nobody is notified.
route:
  receiver: nobody
  group_by: [namespace, service]
  group_wait: 5s
receivers:
  - name: nobody
