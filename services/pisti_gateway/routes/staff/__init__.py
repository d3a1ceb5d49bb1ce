"""The routes that staff call, under /v1/staff."""
