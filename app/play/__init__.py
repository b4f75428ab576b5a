"""Stored games: their logs, their deals, the solver's help, and statistics."""
