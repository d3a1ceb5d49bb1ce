"""Judges a line of chat in Turkish or English, and draws nicknames. Start at `moderator.py`."""
