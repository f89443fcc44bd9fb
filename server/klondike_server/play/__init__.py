"""A connected player at a game, and the referee of their moves."""
