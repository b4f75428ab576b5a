"""Players without accounts: their names, devices and recovery codes."""
