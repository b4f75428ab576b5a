"""The pages and calls of clubs."""
