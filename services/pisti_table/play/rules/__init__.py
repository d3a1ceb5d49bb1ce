"""What a table can be told to do, and what it decides."""
