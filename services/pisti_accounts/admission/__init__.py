"""Who gets in: the operator's choice of sign-up and guests, and invites."""
