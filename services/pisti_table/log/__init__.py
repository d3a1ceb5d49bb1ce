"""Storing match logs, reading them for staff, and publishing what others may hear."""
