"""Exporting and deleting an account."""
