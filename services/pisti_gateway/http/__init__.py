"""What every HTTP route is built on: routing, bodies, answers, limits and OpenAPI."""
