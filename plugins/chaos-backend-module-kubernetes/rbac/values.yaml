# The namespaces that allow drills. They must exist, and the chart never creates, changes or deletes one.
#   namespaces:
#     staging: { owner: team-orders } # the owner is optional
namespaces: {}

# Who gets the rights. By default, an account that is named after the release, in its namespace.
serviceAccount:
  create: true
  name: ''
  namespace: ''
  # A token that does not expire, in the Secret NAME-token, for a backend outside the cluster.
  token: false

# The further roles of this folder.
chaosMesh: false
litmus: false
nodes: false

# Lets the account query one Prometheus through the API server.
#   prometheus: { namespace: monitoring, service: 'prometheus:9090' }
prometheus: {}
