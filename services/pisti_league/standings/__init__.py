"""A player's statistics, Sultan Points, rating, history and place on the leaderboard."""
