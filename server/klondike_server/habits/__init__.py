"""How a player does over time: statistics, and the calendar of dailies. All of it is read from results."""
