"""Decided games, hints' plans, puzzles, the computer's games, tournaments and the host's page."""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
