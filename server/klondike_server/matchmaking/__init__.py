"""Quick match: a queue, and rooms made from it."""
