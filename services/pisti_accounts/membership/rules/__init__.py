"""How XP is earned, and what unlocks each cosmetic."""
