apiVersion: v1
kind: Service
metadata:
  {{- include "dejaplan.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "dejaplan.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: http}
