"""Ending a command."""


class CommandError(Exception):
    """Ends the command with exit status 1. Each argument is a line for stderr."""
