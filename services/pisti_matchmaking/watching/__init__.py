"""Which tables onlookers may watch, and how they find one."""
