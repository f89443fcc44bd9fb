"""The ``klondike`` command and the terminal client. No name in this package is public."""
