"""The pages that daily deals and challenges share."""
