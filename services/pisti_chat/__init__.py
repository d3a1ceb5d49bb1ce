"""The chat service: messages at a table, blocks, sanctions, reviews and voice."""
