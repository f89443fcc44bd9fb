"""The HTTP application, and the pages of the browser client."""
