"""The browser client: static files that the server serves."""
