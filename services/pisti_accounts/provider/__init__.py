"""Signing in through the operator's OpenID Connect provider."""
