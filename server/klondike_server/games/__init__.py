"""One game, wherever it is played: its stored log, its cached state and its moves."""
