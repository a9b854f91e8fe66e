# One machine, with the simulated bank. See docs/deployment.md.
name: virtual-banker

x-banker: &banker
  image: virtual-banker
  pull_policy: never
  restart: unless-stopped
  stop_grace_period: 45s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-stores: &stores
  BANKER_DATABASE_URL: postgresql://banker:${SERVICE_PASSWORD:?set SERVICE_PASSWORD}@postgres/banker
  BANKER_REDIS_URL: redis://redis

services:
  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    environment:
      POSTGRES_DB: banker
      POSTGRES_PASSWORD: ${OWNER_PASSWORD:?set OWNER_PASSWORD}
      SERVICE_PASSWORD: ${SERVICE_PASSWORD:?set SERVICE_PASSWORD}
      BANK_PASSWORD: ${BANK_PASSWORD:?set BANK_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql
      - ./logins.sql:/docker-entrypoint-initdb.d/logins.sql:ro
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 2s
      retries: 30

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  migrate:
    <<: *banker
    # The one build of the image that they share. Several at once would race for its tag.
    build: {context: .., dockerfile: deploy/Dockerfile}
    restart: "no"
    command: [migrate]
    environment:
      BANKER_DATABASE_URL: postgresql://postgres:${OWNER_PASSWORD:?set OWNER_PASSWORD}@postgres/banker
    depends_on:
      postgres: {condition: service_healthy}

  gateway:
    <<: *banker
    ports: ["127.0.0.1:8000:8000"]
    environment:
      <<: *stores
      BANKER_SECRET_KEY: ${BANKER_SECRET_KEY:?set BANKER_SECRET_KEY}
      BANKER_FALLBACK_SECRET_KEY: ${BANKER_FALLBACK_SECRET_KEY:-}
      OPENROUTER_API_KEY: ${OPENROUTER_API_KEY:-}
      BANKER_LLM_BASE_URL: ${BANKER_LLM_BASE_URL:-}
      BANKER_LLM_API_KEY: ${BANKER_LLM_API_KEY:-}
      BANKER_LLM_MODEL: ${BANKER_LLM_MODEL:-}
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      start_period: 60s

  media-worker:
    <<: *banker
    command: [media-worker]
    environment:
      BANKER_REDIS_URL: redis://redis
      BANKER_MEDIA_HOST: 0.0.0.0
    depends_on:
      redis: {condition: service_healthy}

  bank:
    <<: *banker
    command: [bank-sim, --host, 0.0.0.0]
    environment:
      BANKER_BANK_DATABASE_URL: postgresql://bank:${BANK_PASSWORD:?set BANK_PASSWORD}@postgres/bank
    depends_on:
      postgres: {condition: service_healthy}

volumes:
  postgres:
