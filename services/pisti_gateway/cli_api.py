"""What the `pisti` command may use of the gateway."""

from pisti_gateway.auth.signing_key import signing_key
from pisti_gateway.http.web_client import is_client_built
from pisti_gateway.settings import GatewaySettings
from pisti_gateway.site.check import check_site

__all__ = ["GatewaySettings", "check_site", "is_client_built", "signing_key"]
