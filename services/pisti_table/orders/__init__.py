"""What other services tell a table to do. Any replica stores it, and the owner carries it out."""
