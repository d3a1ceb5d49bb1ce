"""Who may stake chips, and how a monthly limit changes."""
