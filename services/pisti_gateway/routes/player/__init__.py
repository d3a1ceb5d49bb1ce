"""The routes that players call."""
