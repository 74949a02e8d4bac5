# A cluster: see docs/cluster.md. Set REDIS_PASSWORD, of letters and digits, in the environment or in .env.
name: parlor

x-node: &node
  build: .
  restart: unless-stopped
  environment:
    PARLOR_BUS: redis://:${REDIS_PASSWORD:?choose a password for Redis}@redis:6379
    PARLOR_PUBLIC_URL:
    PARLOR_OPERATOR_TOKEN:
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
    ports:
      - 127.0.0.1:4000:4000

  gateway-2:
    <<: *node
    command: serve --role gateway
    ports:
      - 127.0.0.1:4001:4000

  lobby:
    <<: *node
    command: serve --role lobby
    deploy:
      replicas: 2

  games:
    <<: *node
    command: serve --role games
    deploy:
      replicas: 3

volumes:
  redis:
