# Shirma with PostgreSQL and Redis. docs/hosting.md says what goes into `.env`.

services:
  shirma:
    build: .
    command: ["shirma", "serve", "--workers", "${SHIRMA_WORKERS:-2}"]
    environment:
      SHIRMA_URL: "${SHIRMA_URL:?Set SHIRMA_URL in .env to the public address}"
      DATABASE_URL: "postgres://shirma:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/shirma"
      REDIS_URL: redis://redis:6379
      # The port is open to this machine alone, and its proxy arrives from Docker's own network.
      SHIRMA_PROXIES: "${SHIRMA_PROXIES:-172.16.0.0/12, 192.168.0.0/16}"
      NO_PROXY: "127.0.0.1,${NO_PROXY:-localhost}" # The check of health must not go through a proxy.
      # Each of these is passed on if `.env` has it.
      SHIRMA_SECRET_KEY:
      EMAIL_URL:
      SHIRMA_EMAIL_FROM:
      SHIRMA_TELEGRAM_TOKEN:
      SHIRMA_TELEGRAM_API:
      SHIRMA_PUSH_HOSTS:
      HTTPS_PROXY:
      HTTP_PROXY:
      ALL_PROXY:
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      start_period: 60s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: shirma
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}"
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "shirma"]
      interval: 5s
      retries: 12
    restart: unless-stopped

  # It only carries hints between workers, so it has nothing to keep.
  redis:
    image: redis:7
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  postgres:
