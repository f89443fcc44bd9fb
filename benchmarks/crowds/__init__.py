"""Real shapes of load, on real nodes with default settings: rate limits on, and secret deals."""
