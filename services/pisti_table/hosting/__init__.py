"""Which replica holds which table, and how its events reach the disk."""
