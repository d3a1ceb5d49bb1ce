"""Where a push may go, which events make one, and when it is tried again."""
