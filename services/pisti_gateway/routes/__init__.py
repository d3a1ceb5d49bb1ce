"""The HTTP API: a module for each subject, with its `routes` and, if it listens, `subscribe`."""

import pkgutil
from importlib import import_module
from types import ModuleType

from pisti_gateway.backend import Backend
from pisti_gateway.http.routing import Route
from pisti_platform.bus.interface import Bus


def all_routes() -> list[Route]:
    return [route for subject in _subjects() for route in subject.routes]


def subscribe_all(bus: Bus, backend: Backend) -> None:
    for subject in _subjects():
        if hasattr(subject, "subscribe"):
            subject.subscribe(bus, backend)


def _subjects() -> list[ModuleType]:
    found = pkgutil.walk_packages(__path__, f"{__name__}.")
    modules = [import_module(one.name) for one in found if not one.ispkg]
    return [module for module in modules if hasattr(module, "routes")]
