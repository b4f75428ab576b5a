"""The daily deal: its days, boards, streaks and monthly standings."""
