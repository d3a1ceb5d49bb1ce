"""What matchmaking has heard of each account, and who may ask for a place."""
