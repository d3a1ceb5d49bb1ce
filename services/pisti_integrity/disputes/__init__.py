"""Players' complaints about a match, and support's answers."""
