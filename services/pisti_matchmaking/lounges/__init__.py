"""Staked tables: who may sit in a lounge, and holding the stakes before a table opens."""
