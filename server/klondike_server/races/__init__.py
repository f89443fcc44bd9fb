"""Race rooms: the pure rules of a room, its storage, and its live mirror on a node."""
