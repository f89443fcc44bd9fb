"""What outlasts a game: results, ratings, leaderboards and profiles."""
