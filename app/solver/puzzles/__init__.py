"""Positions with every card open, in which the tempting move loses."""
