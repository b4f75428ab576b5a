"""Looking back at a game: where it was lost, or where its moves went."""
