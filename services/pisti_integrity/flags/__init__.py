"""Suspicions of cheating that wait for a moderator's decision."""
