"""Choosing a new deal."""
