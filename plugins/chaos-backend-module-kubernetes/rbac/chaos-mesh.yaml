# What the Chaos Mesh runner needs in one namespace, on top of role.yaml.
#   kubectl apply -n NAMESPACE -f chaos-mesh.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: faultline-chaos-mesh
rules:
  - apiGroups: [chaos-mesh.org]
    resources: [podchaos, networkchaos, stresschaos, dnschaos, httpchaos]
    verbs: [create, get, list, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: faultline-chaos-mesh
roleRef:
  {
    apiGroup: rbac.authorization.k8s.io,
    kind: Role,
    name: faultline-chaos-mesh,
  }
subjects:
  - { kind: ServiceAccount, name: faultline, namespace: faultline }
