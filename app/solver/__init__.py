"""Decides whether a position can be won. It sees every card, the face-down ones too."""
