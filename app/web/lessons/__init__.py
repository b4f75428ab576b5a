"""Lessons, played on the table."""
