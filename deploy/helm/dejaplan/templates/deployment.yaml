apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "dejaplan.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "dejaplan.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "dejaplan.selector" . | nindent 8 }}
      annotations:
        {{- toYaml .Values.podAnnotations | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Five seconds to leave the Service, then ten each for requests and jobs.
      terminationGracePeriodSeconds: 35
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "dejaplan.selector" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: bot
          image: {{ required "set image.repository to where you pushed the image" .Values.image.repository }}:{{ required "set image.tag" .Values.image.tag }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [serve]
          ports:
            - {name: http, containerPort: 8080}
          env:
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: {{ toJson .Values.databaseSecret }}
            {{- $public := .Values.publicURL | default (.Values.ingress.host | empty | ternary "" (print "https://" .Values.ingress.host)) }}
            {{- range $name, $value := merge (deepCopy .Values.env) (dict "PUBLIC_URL" $public "CATALOG_REPO" .Values.catalogRepo) }}
            {{- if ne (toString $value) "" }}
            - {name: {{ $name }}, value: {{ quote $value }}}
            {{- end }}
            {{- end }}
          volumeMounts:
            - {name: app, mountPath: /data/app, readOnly: true}
          # Migrations run before the first answer, and may take minutes.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          {{- if semverCompare ">= 1.30.0-0" .Capabilities.KubeVersion.Version }}
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          {{- end }}
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      volumes:
        - name: app
          secret:
            secretName: {{ .Values.appSecret }}
            defaultMode: 288 # 0440
