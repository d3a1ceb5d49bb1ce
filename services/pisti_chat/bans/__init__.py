"""The accounts that have no chat and no voice, since they are banned or deleted."""
