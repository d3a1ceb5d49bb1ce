"""`pisti loadtest --crowd`: people who spend an evening, and send what the web client sends."""
