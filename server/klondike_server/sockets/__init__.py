"""The conversation on a WebSocket: from a frame to its handler, and back."""
