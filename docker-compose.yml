# Two nodes on one Redis and one PostgreSQL, behind Caddy.
#   docker compose up --detach --build                                  # http://localhost
#   KLONDIKE_DOMAIN=cards.example docker compose up --detach --build    # with automatic TLS
# It needs Docker Engine 27 or later, the first to route IPv6 to containers by default, on a host whose
# kernel has IPv6. On any other, delete the networks section.
name: klondike

x-node: &node
  build:
    context: .
    dockerfile: deploy/Dockerfile
  # Every setting is passed on, from the shell or from .env.
  environment:
    KLONDIKE_HOST: ${KLONDIKE_HOST:-0.0.0.0}
    KLONDIKE_PORT: ${KLONDIKE_PORT:-8765}
    KLONDIKE_REDIS: ${KLONDIKE_REDIS:-redis://redis:6379}
    KLONDIKE_DATABASE: ${KLONDIKE_DATABASE:-postgresql://klondike:${POSTGRES_PASSWORD:-klondike}@postgres/klondike}
    KLONDIKE_DATA_DIR: ${KLONDIKE_DATA_DIR:-/data}
    # Only Caddy can reach the nodes, from wherever Docker has put its network.
    KLONDIKE_TRUSTED_PROXIES: ${KLONDIKE_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8}
    KLONDIKE_DRAIN_S: ${KLONDIKE_DRAIN_S:-2}
    KLONDIKE_LAN:
    KLONDIKE_PUBLIC_URL:
    KLONDIKE_BUGS_URL:
    KLONDIKE_WAIT_FOR_REPLICAS:
    KLONDIKE_ALLOW_DATA_LOSS:
    KLONDIKE_REPLAY_DAYS:
    KLONDIKE_LEAST_FREE_MB:
    KLONDIKE_TIMEZONE:
    KLONDIKE_CREDIT_CAP_MS:
    KLONDIKE_NO_RATE_LIMITS:
    KLONDIKE_BLOCKED_WORDS:
    KLONDIKE_WEBHOOK_HOSTS:
    KLONDIKE_DEAL_STOCK:
    KLONDIKE_HEARTBEAT_S:
    KLONDIKE_GITHUB_CLIENT_ID:
    KLONDIKE_GITHUB_CLIENT_SECRET:
    KLONDIKE_GITHUB_URL:
    KLONDIKE_GITHUB_API_URL:
    KLONDIKE_DISCORD_CLIENT_ID:
    KLONDIKE_DISCORD_CLIENT_SECRET:
    KLONDIKE_DISCORD_URL:
    KLONDIKE_OIDC_ISSUER:
    KLONDIKE_OIDC_CLIENT_ID:
    KLONDIKE_OIDC_CLIENT_SECRET:
    KLONDIKE_OIDC_NAME:
    KLONDIKE_BOARDS_NEED_SIGN_IN:
    KLONDIKE_ACCESS:
    KLONDIKE_MEMBERS_FROM:
    KLONDIKE_CHAT:
    KLONDIKE_TRUST_NEW_GUESTS:
    KLONDIKE_SITE_NAME:
    KLONDIKE_SITE_LOGO:
    KLONDIKE_SITE_PAGES:
  volumes:
    # So that each name means the same inside, where the working folder is /.
    - type: bind
      source: ${KLONDIKE_BLOCKED_WORDS:-/dev/null}
      target: /${KLONDIKE_BLOCKED_WORDS:-no-blocked-words}
      read_only: true
    - type: bind
      source: ${KLONDIKE_SITE_LOGO:-/dev/null}
      target: /${KLONDIKE_SITE_LOGO:-no-site-logo}
      read_only: true
    - type: bind
      source: ${KLONDIKE_SITE_PAGES:-/dev/null}
      target: /${KLONDIKE_SITE_PAGES:-no-site-pages}
      read_only: true
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:${KLONDIKE_PORT:-8765}/readyz')"]
    interval: 5s
    timeout: 3s
    start_period: 1h  # a large store can take that long to migrate
  depends_on:
    redis:
      condition: service_healthy
    postgres:
      condition: service_healthy
  ulimits:
    nofile: 65536
  read_only: true
  tmpfs: [/tmp]  # for export and import
  cap_drop: [ALL]
  stop_grace_period: 15s
  restart: unless-stopped

services:
  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes: [redis:/data]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      timeout: 3s
    restart: unless-stopped

  # Like Redis, it has no published port, so only the other containers can reach it.
  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: klondike
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-klondike}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, klondike]
      interval: 5s
      timeout: 3s
    restart: unless-stopped

  node1: *node
  node2: *node

  caddy:
    image: caddy:2-alpine
    environment:
      KLONDIKE_DOMAIN: ${KLONDIKE_DOMAIN:-:80}
      KLONDIKE_NODES: node1:${KLONDIKE_PORT:-8765} node2:${KLONDIKE_PORT:-8765}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 10s
      timeout: 3s
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy
    restart: unless-stopped

# Without IPv6 here, Docker relays IPv6 visitors through one IPv4 address, whose limits they would all share.
networks:
  default:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd6b:6c6f:6e64::/64"}]

volumes:
  redis:
  postgres:
  caddy:
