"""What players write to support about anything but a match, and the answers."""
