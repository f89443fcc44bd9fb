"""The Klondike Race server. Run it with ``klondike serve``; no name in this package is public."""
