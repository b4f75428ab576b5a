"""Clubs: their members, their own boards, and the challenges posted to them."""
