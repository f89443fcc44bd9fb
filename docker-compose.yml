# Two nodes on one Redis, behind Caddy.
#   docker compose up --detach --build                                  # http://localhost
#   KLONDIKE_DOMAIN=cards.example docker compose up --detach --build    # with automatic TLS
name: klondike

x-node: &node
  build:
    context: .
    dockerfile: deploy/Dockerfile
  environment:
    KLONDIKE_REDIS: redis://redis:6379
    # Only Caddy can reach the nodes, from wherever Docker has put its network.
    KLONDIKE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
    KLONDIKE_TIMEZONE: ${KLONDIKE_TIMEZONE:-UTC}
    KLONDIKE_DRAIN_S: "2"
    KLONDIKE_BUGS_URL:
    KLONDIKE_WEBHOOK_HOSTS:
    # For signing in. Each is passed on if it is set here or in .env.
    KLONDIKE_PUBLIC_URL:
    KLONDIKE_GITHUB_CLIENT_ID:
    KLONDIKE_GITHUB_CLIENT_SECRET:
    KLONDIKE_DISCORD_CLIENT_ID:
    KLONDIKE_DISCORD_CLIENT_SECRET:
    KLONDIKE_OIDC_ISSUER:
    KLONDIKE_OIDC_CLIENT_ID:
    KLONDIKE_OIDC_CLIENT_SECRET:
    KLONDIKE_OIDC_NAME:
    KLONDIKE_BOARDS_NEED_SIGN_IN:
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8765/readyz')"]
    interval: 5s
    timeout: 3s
    start_period: 15s
  depends_on:
    redis:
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

  node1: *node
  node2: *node

  caddy:
    image: caddy:2-alpine
    environment:
      KLONDIKE_DOMAIN: ${KLONDIKE_DOMAIN:-:80}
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
  caddy:
