"""What every feature's routes are made with."""
