"""What chat knows of each table: who sits there, and whether a hand is on."""
