"""Who may talk to whom, how long a line may be, and what counts as a flood."""
