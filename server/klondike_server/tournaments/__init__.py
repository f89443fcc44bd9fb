"""Tournaments: a timetable of heats, and a table of points."""
