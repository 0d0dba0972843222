# Two nodes behind a proxy, on one Valkey and one PostgreSQL:
#   docker compose -f server/compose.yaml up --build
name: blackbeard

x-node: &node
  build: ..
  restart: unless-stopped
  # Longer than BLACKBEARD_DRAIN_SECONDS.
  stop_grace_period: 20s
  environment:
    BLACKBEARD_REDIS_URL: redis://valkey:6379
    BLACKBEARD_ARCHIVE_URL: postgresql://blackbeard@postgres/blackbeard
    BLACKBEARD_TRUSTED_PROXIES: 172.29.71.0/24,fd29:71::/64
    BLACKBEARD_PUBLIC_URL: ${SITE:+https://$SITE}
    BLACKBEARD_METRICS_TOKEN: ${METRICS_TOKEN:-}
  networks: [front, store]
  depends_on:
    valkey:
      condition: service_healthy
    # Games go on without it, so a node does not wait for it.
    postgres:
      condition: service_started

services:
  node-1: *node
  node-2: *node

  proxy:
    image: caddy:2.11-alpine
    restart: unless-stopped
    environment:
      # SITE=cards.example.org serves that name over HTTPS, with a certificate that Caddy gets.
      SITE: ${SITE:-:80}
      NODES: node-1:8000 node-2:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on: [node-1, node-2]

  valkey:
    image: valkey/valkey:9.1-alpine
    restart: unless-stopped
    command: [valkey-server, --appendonly, "yes", --appendfsync, always, --save, ""]
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 2s
      start_period: 1m
    volumes:
      - games:/data
    networks: [store]

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: blackbeard
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - archive:/var/lib/postgresql/data
    networks: [store]

networks:
  front:
    # Without it, Docker relays IPv6 players from its own address, and they share its limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.29.71.0/24
        - subnet: fd29:71::/64
  # Neither store has a password, so only the nodes can reach them.
  store:
    internal: true

volumes:
  games:
  archive:
  certificates:
