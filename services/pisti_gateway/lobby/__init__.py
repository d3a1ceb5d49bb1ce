"""The lobby: who is online with this gateway, and its copy of what everybody is shown."""
