"""A tournament's terms, its schedule, its scoring and its bracket."""
