apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: faultline
  description: Chaos engineering inside Backstage
  tags: [backstage, chaos-engineering]
spec:
  type: backstage-plugin
  lifecycle: experimental
  owner: platform
