"""Table logs on several PostgreSQL servers: where each shard lies, and how it moves."""
