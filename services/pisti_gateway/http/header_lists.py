"""Headers that are lists: with commas, on several lines, or both (RFC 9110, 5.6.1)."""

from aiohttp import web


def elements(request: web.BaseRequest, name: str) -> list[str]:
    listed = ",".join(request.headers.getall(name, ())).split(",")
    return list(filter(None, map(str.strip, listed)))


def tokens(request: web.BaseRequest, name: str) -> list[str]:
    """In lower case, for lists in which case does not matter."""
    return [element.lower() for element in elements(request, name)]


def accepts_gzip(request: web.BaseRequest) -> bool:
    weights = dict(map(_weighed, tokens(request, "Accept-Encoding")))
    gzip = weights.get("gzip", weights.get("x-gzip", weights.get("*", 0)))
    return gzip > 0 and gzip >= weights.get("identity", 0)


def _weighed(element: str) -> tuple[str, float]:
    name, _, parameter = map(str.strip, element.partition(";"))
    try:
        return name, float(parameter.removeprefix("q=") or 1)
    except ValueError:
        return name, 0
