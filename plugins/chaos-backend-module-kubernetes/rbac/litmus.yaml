# What the LitmusChaos runner needs in one namespace, on top of role.yaml.
#   kubectl apply -n NAMESPACE -f litmus.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: faultline-litmus
rules:
  - apiGroups: [litmuschaos.io]
    resources: [chaosengines]
    verbs: [create, get, list, patch, delete]
  - apiGroups: [litmuschaos.io]
    resources: [chaosresults]
    verbs: [list, delete]
  # A stop ends the fault's own pods, without waiting for the operator.
  - { apiGroups: [batch], resources: [jobs], verbs: [list, delete] }
  - { apiGroups: [''], resources: [pods/eviction], verbs: [create] }
  # Pre-flight: is the fault installed, and the account under which Litmus runs it?
  - { apiGroups: [litmuschaos.io], resources: [chaosexperiments], verbs: [get] }
  - { apiGroups: [''], resources: [serviceaccounts], verbs: [get] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: faultline-litmus
roleRef:
  { apiGroup: rbac.authorization.k8s.io, kind: Role, name: faultline-litmus }
subjects:
  - { kind: ServiceAccount, name: faultline, namespace: faultline }
