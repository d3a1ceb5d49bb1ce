"""What lets an audit work in bounded memory, and go on from its checkpoint."""
