# Temporal, its Web UI, PostgreSQL and three workers. Only the Web UI is published, on loopback.
name: code-factory

x-factory: &factory
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  volumes: ["content:/content"]

x-settings: &settings
  TEMPORAL_ADDRESS: temporal:7233
  TEMPORAL_UI_URL: http://127.0.0.1:8233
  CODE_FACTORY_LEDGER_URL: postgresql://factory@postgres/factory
  CODE_FACTORY_GIT_REMOTE: /content/runs.git
  PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
  OPENAI_API_KEY: ${OPENAI_API_KEY:-}
  OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
  CODE_FACTORY_MODEL: ${CODE_FACTORY_MODEL:-}

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: factory
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck: {test: [CMD, pg_isready, -h, 127.0.0.1, -U, factory], interval: 2s, retries: 60}
    restart: unless-stopped

  temporal:
    image: temporalio/auto-setup:1.29.1
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: factory
      POSTGRES_PWD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
      DEFAULT_NAMESPACE_RETENTION: 2160h
    depends_on: {postgres: {condition: service_healthy}}
    healthcheck:
      test: [CMD, temporal, operator, namespace, describe, -n, default, --address, "temporal:7233"]
      interval: 3s
      retries: 60
    restart: unless-stopped

  temporal-ui:
    image: temporalio/ui:2.34.0
    environment: {TEMPORAL_ADDRESS: "temporal:7233"}
    ports: ["127.0.0.1:8233:8080"]
    depends_on: [temporal]
    restart: unless-stopped

  remote:
    <<: *factory
    command: [git, init, --quiet, --bare, /content/runs.git]

  worker:
    <<: *factory
    environment: *settings
    deploy: {replicas: 3}
    # Bubblewrap makes user namespaces and mounts /proc, which Docker's default profiles forbid.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined, "no-new-privileges:true"]
    cap_drop: [ALL]
    depends_on:
      temporal: {condition: service_healthy}
      remote: {condition: service_completed_successfully}
    restart: unless-stopped

  cli:
    <<: *factory
    profiles: [cli]
    entrypoint: [code-factory]
    environment: *settings
    # A run's branch is handed over on the machine that started it, which is known by this name.
    hostname: code-factory-cli
    working_dir: /projects
    volumes: ["content:/content", "${PROJECTS:-./projects}:/projects"]

volumes:
  postgres:
  content:
