# Kabale on SQLite, at http://localhost:8000: docker compose up
name: kabale

services:
  kabale:
    build: .
    ports:
      - "8000:8000"
    volumes:
      - data:/data
    # Each is passed on from your shell or a .env file, if it is set there. See docs/hosting.md.
    environment:
      - KABALE_BASE_URL
      - KABALE_TRUSTED_PROXIES
      - KABALE_TIMEZONE
      - KABALE_RATE_LIMIT
      - KABALE_PRUNE_DAYS
      - KABALE_BACKUPS
    restart: unless-stopped

volumes:
  data:
