"""The daily challenge: many solo games on one deal, and a ranking."""
