"""One game, wherever it is played: as it is stored, and as a node caches it."""
