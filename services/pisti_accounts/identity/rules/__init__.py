"""What an account is, who may have one, which usernames are allowed, and bans."""
