"""The operator's commands: audit, rebuild, backup, restore, keys and the like."""
