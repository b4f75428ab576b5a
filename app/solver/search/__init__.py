"""The search for a win, on positions packed for speed."""
