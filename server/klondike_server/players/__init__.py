"""Players, and what proves who they are."""
