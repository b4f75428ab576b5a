"""The stock as the player has seen it."""
