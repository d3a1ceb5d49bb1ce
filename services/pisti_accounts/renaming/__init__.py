"""Changes of name, by the player and by staff."""
