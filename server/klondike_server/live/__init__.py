"""What the home page shows of the server as it is now."""
