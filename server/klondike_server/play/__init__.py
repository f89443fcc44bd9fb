"""A connected player at a game: moves, hints, and what a feature declares to reach them."""
