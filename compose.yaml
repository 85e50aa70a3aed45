# A fleet on one machine: PostgreSQL, the API, and workers.
#
#   export POSTGRES_PASSWORD=$(openssl rand -hex 24) WGTUNE_API_KEYS=$(openssl rand -hex 24) WGTUNE_MACHINE=$(hostname)
#   docker compose up -d                                           # on the CPU
#   docker compose -f compose.yaml -f compose.nvidia.yaml up -d    # on NVIDIA GPUs
#
# Keep the three values, in .env for example. The password goes into a URL, so use only letters and digits.
name: wgtune

x-wgtune: &wgtune
  build: .
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    postgres:
      condition: service_healthy

x-database: &database
  WGTUNE_DATABASE_URL: postgres://wgtune:${POSTGRES_PASSWORD:?Set a password of letters and digits}@postgres:5432/wgtune

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: wgtune
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set a password of letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=wgtune]
      interval: 5s
      timeout: 5s
      retries: 12

  # The image's own health check asks /healthz.
  api:
    <<: *wgtune
    environment:
      <<: *database
      WGTUNE_WORKERS: 0
      WGTUNE_API_KEYS: ${WGTUNE_API_KEYS:?Set one or more keys, with commas between}
      WGTUNE_KEEP_TRIALS_DAYS: ${WGTUNE_KEEP_TRIALS_DAYS-90}
      WGTUNE_KEEP_BLOBS_DAYS: ${WGTUNE_KEEP_BLOBS_DAYS-7}
      WGTUNE_WEBHOOK_HOSTS: ${WGTUNE_WEBHOOK_HOSTS-}
      WGTUNE_WEBHOOK_SECRET: ${WGTUNE_WEBHOOK_SECRET-}
    ports:
      - ${WGTUNE_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - api:/data

  # A device is leased to one worker at a time, so with --scale worker=2 the second stands by.
  worker:
    <<: *wgtune
    command: [node, dist/cli/main.js, worker]
    environment:
      <<: *database
      # Part of each device's id. A container's own host name would make one GPU look like several.
      WGTUNE_MACHINE: ${WGTUNE_MACHINE:?Set a lasting name for this machine}
    volumes:
      # Each replica has its own, which holds only copies and passing files.
      - /data
    healthcheck:
      # A worker serves no HTTP. This asks whether it can reach its store.
      test:
        - CMD
        - node
        - -e
        - "const db = new (require('pg').Client)(process.env.WGTUNE_DATABASE_URL); db.connect().then(() => db.end())"
      interval: 30s
      timeout: 10s

volumes:
  postgres:
  api:
