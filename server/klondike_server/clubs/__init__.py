"""Clubs: a standing place for a group."""
