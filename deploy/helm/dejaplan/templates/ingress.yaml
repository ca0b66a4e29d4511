{{- with .Values.ingress }}
{{- if .host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "dejaplan.metadata" $ | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ . }}
  {{- end }}
  tls:
    - hosts: [{{ quote .host }}]
      {{- with .tlsSecret }}
      secretName: {{ . }}
      {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          {{- /* An Ingress cannot leave one path out, so this names all but /metrics. Some controllers allow a dot only in the last type. */}}
          {{- range $type, $paths := dict
                "Exact" (list "/" "/webhook" "/healthz" "/readyz")
                "Prefix" (list "/api" "/auth" "/bugs" "/clusters" "/issues" "/review" "/setup" "/signatures" "/signin" "/static" "/status" "/try" "/waiting")
                "ImplementationSpecific" (list "/issues.csv" "/issues.json" "/openapi.json") }}
          {{- range $paths }}
          - path: {{ . }}
            pathType: {{ $type }}
            backend:
              service:
                name: {{ include "dejaplan.name" $ }}
                port: {name: http}
          {{- end }}
          {{- end }}
{{- end }}
{{- end }}
