"""The lobby: counts of the people who are here, and the rooms that are open to all."""
