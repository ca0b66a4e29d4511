image:
  # Required: where you pushed the image of the Dockerfile, and its tag.
  repository: ""
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

replicas: 2

# A Secret with a key for each of the App's settings: GITHUB_APP_ID,
# GITHUB_APP_PRIVATE_KEY and GITHUB_WEBHOOK_SECRET, and optionally
# GITHUB_WEBHOOK_SECRET_PREVIOUS, GITHUB_CLIENT_ID, GITHUB_CLIENT_SECRET,
# GITHUB_URL, GITHUB_API_URL and PUBLIC_URL. The setup page stores just these files.
# Add METRICS_TOKEN if scrapers inside the cluster must give a bearer token.
appSecret: dejaplan-app

# A Secret that holds PostgreSQL's URL.
databaseSecret:
  name: dejaplan-database
  key: DATABASE_URL

# The default is the ingress's host or, with none, what the App's Secret says.
publicURL: ""
catalogRepo: ""
# Any other settings, by name.
env: {}

ingress:
  # With a host, there is an Ingress. It passes every route but /metrics.
  host: ""
  className: ""
  # The Secret with the host's certificate, unless the controller has its own.
  tlsSecret: ""
  # GitHub sends up to 25 MB, which is over some controllers' default limit.
  annotations: {}

resources:
  requests: {cpu: 100m, memory: 128Mi}
  limits: {memory: 1Gi} # A search of the largest source that it takes needs about 500 MB for a few seconds.

podAnnotations:
  prometheus.io/scrape: "true"
  prometheus.io/port: "8080"

nodeSelector: {}
tolerations: []
