"""Friends, who of them is online, and the inbox."""
