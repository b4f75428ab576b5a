"""The questions that a player can ask at the table."""
