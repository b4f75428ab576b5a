"""The host's pages, and the invitation to a private site."""
