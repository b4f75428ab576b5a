"""The card table, which other features answer with too."""
