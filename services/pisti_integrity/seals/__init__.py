"""Finished matches as the feed gave them. Cases and the search for collusion read these."""
