"""The queue of flagged and reported lines that moderators review."""
