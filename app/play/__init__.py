"""Stored games: their logs, and who may know what about them."""
