"""Notices: which event makes which, and how they are kept and read."""
