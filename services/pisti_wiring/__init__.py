"""Wires the services into one system: which there are, who may call whom, and how they run."""
