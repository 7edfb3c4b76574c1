{{- $name := include "account.name" . }}
{{- $namespace := include "account.namespace" . }}
{{- if .Values.serviceAccount.create }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ quote $name }}
  namespace: {{ quote $namespace }}
{{- end }}
{{- if .Values.serviceAccount.token }}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: {{ print $name "-token" | quote }}
  namespace: {{ quote $namespace }}
  annotations: { kubernetes.io/service-account.name: {{ quote $name }} }
{{- end }}
