"""Why a move lost, in one sentence whose claim has been checked by search."""
