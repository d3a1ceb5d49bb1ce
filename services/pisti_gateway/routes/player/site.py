"""The operator's own site. The gateway answers alone."""

from pisti_gateway.http.routing import Access, Call, Routes
from pisti_gateway.site.description import PrivacyPage, Site
from pisti_platform.refusals import NotFound

routes = Routes("Site")


@routes.add("GET /v1/site", access=Access.PUBLIC)
async def get_site(call: Call) -> Site:
    """The site's name, logo and contact address, and the pictures of its own cosmetics."""
    return call.backend.brand.site


@routes.add("GET /v1/site/privacy", access=Access.PUBLIC)
async def get_privacy_page(call: Call) -> PrivacyPage:
    """The operator's privacy page.

    Refusals: 404 `no_privacy_page`.
    """
    if (text := call.backend.brand.privacy) is None:
        raise NotFound("no_privacy_page", "The operator has put no privacy page on this site.")
    return PrivacyPage(text=text)
