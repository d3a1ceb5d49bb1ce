"""The integrity service: staff, disputes, cases, flags and the search for collusion."""
