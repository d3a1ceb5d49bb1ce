"""What a case says about its evidence."""
