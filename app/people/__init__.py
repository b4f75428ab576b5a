"""Players without accounts: their names, devices, sign-in links and rate limits."""
