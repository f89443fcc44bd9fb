"""Posting a club's news to Discord, Slack or a program of its own."""
