"""What a profile shows of a player's play. All of it is worked out on reading."""
