"""How other services reach the replica that owns a table."""
