"""What a host does: name the site, choose who comes in, and keep order."""
