"""Who is paired with whom, and who must wait for leaving early."""
