"""The operator's site folder, which the gateway and accounts both read."""
