"""Who a player is: signing up and in, sessions, the Terms and bans."""
