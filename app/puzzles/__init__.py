"""Puzzles: dealing them at a player's level, and keeping how each went."""
