"""The ways back into an account: a link from staff, a recovery code, and a link by mail."""
