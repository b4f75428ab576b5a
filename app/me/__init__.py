"""What stands in for an account: signing in, merging, downloading and deleting."""
