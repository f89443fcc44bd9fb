"""Ending a command."""


class CommandError(Exception):
    """Ends the command with one line on stderr and exit status 1."""
