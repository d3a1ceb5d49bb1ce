"""WebSocket connections: the handshake, frames and heartbeats."""
