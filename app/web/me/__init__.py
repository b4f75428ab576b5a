"""Settings, signing in, and a player's own data."""
