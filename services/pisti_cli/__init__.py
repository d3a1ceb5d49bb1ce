"""The `pisti` command: the one place where services are wired together."""
