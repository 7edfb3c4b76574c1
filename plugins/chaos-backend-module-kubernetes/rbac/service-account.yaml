# The identity under which Faultline acts. It has no rights until a namespace grants role.yaml.
apiVersion: v1
kind: Namespace
metadata:
  name: faultline
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: faultline
  namespace: faultline
