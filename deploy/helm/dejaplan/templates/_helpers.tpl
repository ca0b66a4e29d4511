{{- define "dejaplan.name" -}}
{{ contains "dejaplan" .Release.Name | ternary .Release.Name (print .Release.Name "-dejaplan") | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "dejaplan.selector" -}}
app.kubernetes.io/name: dejaplan
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "dejaplan.metadata" -}}
name: {{ include "dejaplan.name" . }}
labels:
  {{- include "dejaplan.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}
