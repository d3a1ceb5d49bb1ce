"""What visitors and messengers get of a shared match: its page, its tags and its picture."""
