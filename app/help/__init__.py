"""The solver's help in a stored game. It claims nothing that was not proved."""
