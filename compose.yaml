# A cluster: see docs/cluster.md. Set REDIS_PASSWORD, of letters and digits, in the environment or in .env.
#
# Put the settings of docs/hosting.md there too. A name without a value below reaches the nodes only when it is set.
# This file and the image decide PARLOR_BUS, PARLOR_ROLE, PARLOR_LISTEN and PARLOR_DATA.
name: parlor

x-node-settings: &node-settings
  PARLOR_BUS: redis://:${REDIS_PASSWORD:?choose a password for Redis}@redis:6379
  PARLOR_FEED_LENGTH:
  PARLOR_KEEP_FINISHED:
  PARLOR_LIMIT:
  PARLOR_LOG:
  PARLOR_LOG_FORMAT:
  PARLOR_NO_RATE_LIMITS:
  PARLOR_STOP_DELAY:
  PARLOR_THREADS:
  # These name files inside the container, so add `volumes` to x-node for them.
  PARLOR_CONFIG:
  PARLOR_WORDS:
  PARLOR_GAME:

# Only gateways talk to players, so no other node is given these secrets.
x-gateway-settings: &gateway-settings
  <<: *node-settings
  PARLOR_ADMIN_TOKEN:
  PARLOR_EXPIRE_TOKENS:
  PARLOR_KEEP_UNUSED_GUESTS:
  PARLOR_LAN:
  PARLOR_OPERATOR_TOKEN:
  PARLOR_PUBLIC_URL:
  PARLOR_REGISTRATION_CODE:
  # To a container, a proxy on the host has the address of the Docker network's gateway, not 127.0.0.1.
  PARLOR_TRUSTED_PROXY:
  # These name files inside the container too.
  PARLOR_TABLES:
  PARLOR_TLS_CERT:
  PARLOR_TLS_KEY:

# A node without the role `games` refuses to start with PARLOR_GAMES.
x-games-settings: &games-settings
  <<: *node-settings
  PARLOR_GAMES:

x-node: &node
  build: .
  restart: unless-stopped
  # Docker's default of ten seconds would cut PARLOR_STOP_DELAY short.
  stop_grace_period: 2m
  depends_on:
    redis:
      condition: service_healthy

services:
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --appendonly yes --appendfsync always --requirepass ${REDIS_PASSWORD:?}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 5m
    volumes:
      - redis:/data

  # Point a proxy with TLS at both ports.
  gateway-1:
    <<: *node
    command: serve --role gateway
    environment: *gateway-settings
    ports:
      - 127.0.0.1:4000:4000

  gateway-2:
    <<: *node
    command: serve --role gateway
    environment: *gateway-settings
    ports:
      - 127.0.0.1:4001:4000

  lobby:
    <<: *node
    command: serve --role lobby
    environment: *node-settings
    deploy:
      replicas: 2

  games:
    <<: *node
    command: serve --role games
    environment: *games-settings
    deploy:
      replicas: 3

volumes:
  redis:
