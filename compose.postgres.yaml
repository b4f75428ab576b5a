# Three replicas on PostgreSQL behind nginx, at http://localhost:8000:
#   POSTGRES_PASSWORD=… docker compose -f compose.postgres.yaml up
name: kabale-postgres

services:
  proxy:
    image: nginx:stable-alpine
    ports:
      # Only to this machine by default, since Docker opens a published port past the firewall.
      - "${KABALE_PUBLISH:-127.0.0.1:8000}:8000"
    environment:
      # The address or network of a proxy in front of this one. The default lets nobody in as one.
      TLS_PROXY: ${TLS_PROXY:-127.0.0.1}
    volumes:
      - ./deploy/replicas.nginx.conf:/etc/nginx/templates/default.conf.template:ro
    depends_on:
      - kabale
    restart: unless-stopped

  kabale:
    build: .
    deploy:
      replicas: 3
    environment:
      KABALE_DATABASE_URL: postgresql://kabale@database/kabale
      # Kept out of the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      # The replicas publish no port, so visitors reach them only through the proxy.
      KABALE_TRUSTED_PROXIES: "*"
      # Each is passed on from your shell or a .env file, if it is set there.
      KABALE_BASE_URL:
      KABALE_TIMEZONE:
      KABALE_RATE_LIMIT:
      KABALE_PRUNE_DAYS:
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: kabale
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because a first start briefly answers on the local socket alone.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "kabale"]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

volumes:
  database:
