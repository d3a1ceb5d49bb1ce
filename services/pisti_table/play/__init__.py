"""A running table: commands, turns, clocks, presence and bots' turns."""
