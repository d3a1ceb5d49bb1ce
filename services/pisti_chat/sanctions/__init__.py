"""Warnings and mutes for offences in chat."""
