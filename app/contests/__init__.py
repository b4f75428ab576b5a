"""A contest is one deal, one ranked attempt for each player, and a board."""
