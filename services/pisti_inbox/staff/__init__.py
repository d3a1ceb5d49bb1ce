"""What the staff say: announcements to everybody, and messages to one player."""
