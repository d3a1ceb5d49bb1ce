"""`pisti loadtest`: simulated players against a running server."""
