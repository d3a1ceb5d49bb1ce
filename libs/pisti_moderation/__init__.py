"""Judges chat and names in Turkish or English, and draws nicknames. Start at `moderator.py`."""
