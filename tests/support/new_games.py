"""Games that the site has never heard of, entered in the catalogue as a real one would be."""

from unittest.mock import patch

import pytest

from app.engine.catalogue import GAMES
from tests.engine.shapes import LONG_RESERVE, SIX_PILES

# Six piles with one deck, and eight with two.
NEW_GAMES = {rules.name: rules for rules in (SIX_PILES, LONG_RESERVE)}


@pytest.fixture
def new_games():
    with patch.dict(GAMES, NEW_GAMES):
        yield
