"""What makes any form act for the right player, and only once."""
