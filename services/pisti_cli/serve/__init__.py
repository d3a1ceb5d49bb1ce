"""`pisti up` and `pisti serve`."""
