"""Kabale. Every module under `app` is internal; docs/api.md lists what is public."""
