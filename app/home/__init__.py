"""The front page: what is waiting for the visitor."""
