# Optional. Tells the zone of a node on which no pod of the namespace is behind a Service.
#   kubectl apply -f nodes.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: faultline-nodes
rules:
  - { apiGroups: [''], resources: [nodes], verbs: [get] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: faultline-nodes
roleRef:
  { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: faultline-nodes }
subjects:
  - { kind: ServiceAccount, name: faultline, namespace: faultline }
