"""Player protection: the monthly limit, breaks and self-exclusion."""
