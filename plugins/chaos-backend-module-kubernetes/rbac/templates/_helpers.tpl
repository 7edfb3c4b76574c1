{{- define "account.name" }}{{ .Values.serviceAccount.name | default .Release.Name }}{{ end }}
{{- define "account.namespace" }}{{ .Values.serviceAccount.namespace | default .Release.Namespace }}{{ end }}

{{/* A Role in .namespace, or else a ClusterRole, and its binding to the account.
Its rules are .rules, or those of the plain manifest .file beside the chart, which is their only copy. */}}
{{- define "grant" }}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ quote .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
rules:
  {{- range .rules | default (.root.Files.Get (toString .file) | splitList "\n---" | first | fromYaml).rules }}
  - {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ quote .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  {{- if .optsIn }}
  labels: { faultline/drills: enabled }
  {{- end }}
  {{- with .owner }}
  annotations: { faultline/owner: {{ quote . }} }
  {{- end }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ quote .name }} }
subjects:
  - { kind: ServiceAccount, name: {{ include "account.name" .root | quote }}, namespace: {{ include "account.namespace" .root | quote }} }
{{- end }}
