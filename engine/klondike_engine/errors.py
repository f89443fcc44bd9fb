"""What the engine refuses."""


class MalformedMoveError(ValueError):
    """The text is not a move in any position."""


class IllegalMoveError(ValueError):
    """The move cannot be made in this position."""
