"""What clients speak to: the session behind a socket, and the HTTP application."""
