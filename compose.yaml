# Run docker compose up. Unless a key or token is set, the first start prints an admin key.
services:
  daymark:
    build: .
    environment:
      DAYMARK_REDIS: redis://redis:6379
      DAYMARK_LISTEN: ":8080"
      # Each of these takes its value from your shell or from .env, if it has one there.
      DAYMARK_ADMIN_KEYS:
      DAYMARK_ANALYST_KEYS:
      DAYMARK_CORS_ORIGINS:
      DAYMARK_DATA:
      DAYMARK_EVENT_RETENTION:
      DAYMARK_JWKS_URL:
      DAYMARK_JWT_AUDIENCE:
      DAYMARK_JWT_CLAIM:
      DAYMARK_JWT_ISSUER:
      DAYMARK_JWT_SECRET:
      DAYMARK_JWT_USER_CLAIM:
      DAYMARK_NO_AUTH:
      DAYMARK_OIDC_CLIENT_ID:
      DAYMARK_OIDC_CLIENT_SECRET:
      DAYMARK_OIDC_ISSUER:
      DAYMARK_PREFIX:
      DAYMARK_PUBLIC_URL:
      DAYMARK_REDIS_MODE:
      DAYMARK_SERVER_KEYS:
      DAYMARK_TEST_CLOCK:
      DAYMARK_USER_RATE:
      DAYMARK_WAIT_REPLICAS:
      DAYMARK_ALLOW_DATA_LOSS:
      DAYMARK_WEBHOOK_SECRET:
      DAYMARK_WEBHOOK_URL:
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
