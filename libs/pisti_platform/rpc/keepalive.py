"""How both ends of a connection notice that the other has gone."""

from typing import Final

KEEPALIVE: Final = (
    ("grpc.keepalive_time_ms", 2000),
    ("grpc.keepalive_timeout_ms", 4000),
    # Keepalive alone does not notice a frozen peer: it needs the ping time-out too.
    ("grpc.http2.ping_timeout_ms", 4000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
)
