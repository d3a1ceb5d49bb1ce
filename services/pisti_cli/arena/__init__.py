"""`pisti arena`: measures one bot against another."""
