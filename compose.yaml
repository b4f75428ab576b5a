# Kabale on SQLite, at http://localhost:8000: docker compose up
name: kabale

services:
  kabale:
    build: .
    ports:
      # Only to this machine by default, since Docker opens a published port past the firewall.
      - "${KABALE_PUBLISH:-127.0.0.1:8000}:8000"
    volumes:
      - data:/data
    # Each is passed on from your shell or a .env file. See docs/hosting/running.md.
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
