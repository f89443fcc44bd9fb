"""The fixed limits of the protocol. ``welcome`` repeats them."""

PROTOCOL_VERSION = 1

FRAME_BYTES = 4096
NAME_LENGTH = 40
SEED_LENGTH = 200
PLAYERS_PER_RACE = 50
MOVES_PER_GAME = 5000
