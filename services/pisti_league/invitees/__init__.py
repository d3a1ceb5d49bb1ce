"""Tournaments for invited players: who may see and enter them."""
