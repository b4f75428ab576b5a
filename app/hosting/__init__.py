"""What a host sees to, and what the site sees to by itself."""
