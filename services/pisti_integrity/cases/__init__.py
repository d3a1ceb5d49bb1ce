"""A match's case: its evidence, its findings, and the remedies that support can apply."""
