"""Being a player: a name, devices, recovery, and the end of it."""
