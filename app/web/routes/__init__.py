"""One router for each area of the site."""
