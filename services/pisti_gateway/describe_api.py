"""Prints the OpenAPI document with no server running, for `make generate`."""

import sys

import orjson

from pisti_gateway.http.openapi import document
from pisti_gateway.routes import all_routes

if __name__ == "__main__":
    sys.stdout.buffer.write(orjson.dumps(document(all_routes()), option=orjson.OPT_INDENT_2))
