"""The inbox service: what each player has been told, made from events alone."""
