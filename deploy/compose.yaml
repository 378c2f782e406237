# Two nodes on one Postgres and one NATS, behind nginx on 127.0.0.1:7777.
# docs/operating.md says how to make the four secrets, which come from the environment.
name: skald

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    SKALD_DATABASE: postgres://skald@postgres/skald
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    SKALD_NATS: nats://skald:${NATS_PASSWORD:?}@nats:4222
    SKALD_ADMIN_KEY: ${SKALD_ADMIN_KEY:?}
    SKALD_SIGNING_KEY: ${SKALD_SIGNING_KEY:?}
    SKALD_CLIENT_IP_HEADER: X-Forwarded-For
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: { nofile: 65536 }
  stop_grace_period: 30s
  restart: unless-stopped

services:
  skald-1: *node
  skald-2: *node

  proxy:
    image: nginx:1.28-alpine
    user: "101:101"
    ports: ["127.0.0.1:7777:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    # nginx looks the nodes' addresses up once, so it restarts when they are replaced.
    depends_on:
      skald-1: { condition: service_healthy, restart: true }
      skald-2: { condition: service_healthy, restart: true }
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: { nofile: 65536 }
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: skald
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that runs during the first set-up has only a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, skald]
      interval: 2s
      retries: 30
    restart: unless-stopped

  nats:
    image: nats:2.11-alpine
    command: [--jetstream, --store_dir, /data, --user, skald, --pass, "${NATS_PASSWORD:?}"]
    volumes: ["nats:/data"]
    restart: unless-stopped

volumes:
  postgres:
  nats:
