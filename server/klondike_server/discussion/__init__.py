"""Comments on revealed dailies."""
