"""Private rooms, and invitations to them."""
