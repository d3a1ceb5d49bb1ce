"""The second factor of staff: codes from an authenticator app (TOTP)."""
