"""One secret deal among friends, which each plays in their own time. It is a heat, as a daily is."""
