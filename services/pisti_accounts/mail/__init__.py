"""Sending mail through the operator's SMTP server."""
