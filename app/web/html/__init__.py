"""What pages are made with: templates, addresses and static files."""
