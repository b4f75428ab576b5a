"""The pages, one router for each area. No router imports another."""
