"""What lasts, in SQLite or PostgreSQL: its tables, and running work on them off the event loop."""
