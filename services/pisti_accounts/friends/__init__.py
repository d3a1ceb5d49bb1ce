"""Friends and friend requests."""
