"""Where a game was lost, and whether the player could have known."""
