"""What a player shows of themselves: their avatar, their profile and their tables."""
