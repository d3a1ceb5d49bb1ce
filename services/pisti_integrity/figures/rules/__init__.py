"""What each event counts for, and how the counts are reported."""
