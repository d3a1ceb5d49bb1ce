"""What an account is, and which usernames are allowed."""
