"""The two ways to run services: all in one process, or each as a part of a cluster."""
