"""The commands that need no server: `pisti play`, `pisti replay` and `pisti bot`."""
