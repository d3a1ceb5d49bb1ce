"""All services' databases taken together: checking that they match, backups and restores."""
