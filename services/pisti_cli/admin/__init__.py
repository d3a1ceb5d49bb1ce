"""`pisti admin`: the staff console in a terminal."""
