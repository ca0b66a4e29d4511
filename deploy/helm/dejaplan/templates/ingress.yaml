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
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "dejaplan.name" $ }}
                port: {name: http}
{{- end }}
{{- end }}
