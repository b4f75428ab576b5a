"""Kabale. Every module under `app` is internal; docs/programs/api.md lists what is public."""
