"""Sending and reading a table's chat, with blocks and mutes."""
