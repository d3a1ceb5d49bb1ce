"""What a match does to a player's result, Sultan Points and rating."""
