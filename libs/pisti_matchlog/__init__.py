"""A match's log: its entries, the state that they add up to, and the checks that it must pass."""
