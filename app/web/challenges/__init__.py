"""The pages and calls of challenges."""
