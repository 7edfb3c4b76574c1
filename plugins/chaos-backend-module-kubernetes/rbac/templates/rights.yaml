{{- range $namespace, $settings := .Values.namespaces }}
  {{- /* As looksLikeProduction has it. */}}
  {{- if regexReplaceAll "(non|pre)-?prod(uction)?|produc(e|ing|ible)|prodigy|product" (replace "production" "prod" $namespace) " " | contains "prod" }}
    {{- fail (printf "The namespace %s looks like production, where drills never run." $namespace) }}
  {{- end }}
  {{- include "grant" (dict "root" $ "namespace" $namespace "name" "faultline" "file" "role.yaml" "optsIn" true "owner" ($settings).owner) }}
  {{- if $.Values.chaosMesh }}
    {{- include "grant" (dict "root" $ "namespace" $namespace "name" "faultline-chaos-mesh" "file" "chaos-mesh.yaml") }}
  {{- end }}
  {{- if $.Values.litmus }}
    {{- include "grant" (dict "root" $ "namespace" $namespace "name" "faultline-litmus" "file" "litmus.yaml") }}
  {{- end }}
{{- end }}
{{- if .Values.nodes }}
  {{- include "grant" (dict "root" $ "name" (print .Release.Name "-nodes") "file" "nodes.yaml") }}
{{- end }}
{{- with .Values.prometheus }}
  {{- $rule := dict "apiGroups" (list "") "resources" (list "services/proxy") "resourceNames" (list .service) "verbs" (list "get" "create") }}
  {{- include "grant" (dict "root" $ "namespace" .namespace "name" (print $.Release.Name "-prometheus") "rules" (list $rule)) }}
{{- end }}
