"""The league's append-only log, and the projections that are built from it."""
