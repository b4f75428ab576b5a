"""Challenges: contests that players make, for whoever is sent the link."""
