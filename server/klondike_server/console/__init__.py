"""What an operator sees of the site, and does to it."""
