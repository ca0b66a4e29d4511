apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "dejaplan.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "dejaplan.selector" . | nindent 6 }}
