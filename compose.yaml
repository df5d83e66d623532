# DAYMARK_ADMIN_KEYS=$(openssl rand -hex 24) docker compose up
services:
  daymark:
    build: .
    environment:
      DAYMARK_REDIS: redis://redis:6379
      DAYMARK_ADMIN_KEYS: ${DAYMARK_ADMIN_KEYS:?set it to a key of 16 characters or more}
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      redis: { condition: service_healthy }
    restart: unless-stopped

  redis:
    image: redis:8
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      retries: 60
    restart: unless-stopped

volumes:
  redis:
