"""The pages and calls of reviews."""
