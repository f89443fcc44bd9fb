"""A heat is one deal that any number play, each in a game of their own. Dailies and tournaments are heats."""
