"""The application, and all that belongs to no one feature."""
