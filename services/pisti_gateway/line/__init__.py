"""The player's line: one WebSocket that keeps the views of an open app fresh."""
