"""Finding a deal of the level that a player wants."""
