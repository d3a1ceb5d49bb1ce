"""Web Push: calls a player whose app is closed, on the devices that they chose."""
