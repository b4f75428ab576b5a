"""Backups, status and the upkeep that the site sees to by itself."""
