"""Lessons in the main games: positions, words and right moves, as data."""
