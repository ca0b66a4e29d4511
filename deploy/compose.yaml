# Dejaplan and its PostgreSQL on one machine. See docs/deploying.md.
name: dejaplan

services:
  bot:
    build: ..
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    environment:
      DATABASE_URL: postgres://dejaplan@postgres/dejaplan
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      # These are passed on if they are set. With no App, the log has the link to the setup page.
      PUBLIC_URL:
      CATALOG_REPO:
      METRICS_TOKEN:
      GITHUB_APP_ID:
      GITHUB_APP_PRIVATE_KEY:
      GITHUB_WEBHOOK_SECRET:
      GITHUB_WEBHOOK_SECRET_PREVIOUS:
      GITHUB_CLIENT_ID:
      GITHUB_CLIENT_SECRET:
      GITHUB_URL:
      GITHUB_API_URL:
    volumes: ["app:/data"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dejaplan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["data:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=dejaplan]
      interval: 2s
      retries: 30

volumes:
  app:
  data:
