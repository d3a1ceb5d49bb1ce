"""The operator's own name, pictures and colours, put on a client that is already built."""
