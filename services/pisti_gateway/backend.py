"""What routes work with: the services, and the gateway's own parts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from pisti_contracts.interfaces import AccountsService, MatchmakingService
from pisti_gateway.auth.sessions import Sessions
from pisti_gateway.bulletin import BulletinBoard
from pisti_gateway.http.client_addresses import Addresses
from pisti_gateway.http.limits import Limits
from pisti_gateway.lobby.board import LobbyBoard
from pisti_gateway.player_names import Names
from pisti_gateway.seats import Seats
from pisti_gateway.site.brand import Brand
from pisti_gateway.store_link import StoreSettings
from pisti_gateway.watching.featured import Featured
from pisti_gateway.watching.galleries import Galleries
from pisti_gateway.watching.permissions import Permissions
from pisti_gateway.websocket.sockets import Sockets
from pisti_platform.clock import Clock
from pisti_platform.tasks import Tasks
from pisti_table_link.interface import Tables

if TYPE_CHECKING:
    from pisti_gateway.line.broadcast import Broadcast
    from pisti_gateway.line.lines import Lines
    from pisti_gateway.line.shared_views import LobbyViews

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Backend:
    connect: Callable[[Any], Any]
    accounts: AccountsService
    matchmaking: MatchmakingService
    tables: Tables
    addresses: Addresses
    brand: Brand
    board: BulletinBoard
    broadcast: "Broadcast"
    clock: Clock
    featured: Featured
    galleries: Galleries
    limits: Limits
    lines: "Lines"
    lobby: LobbyBoard
    lobby_views: "LobbyViews"
    names: Names
    permissions: Permissions
    seats: Seats
    sessions: Sessions
    sockets: Sockets
    store: StoreSettings
    tasks: Tasks

    def client(self, interface: type[T]) -> T:
        """Any service, for routes that alone use it."""
        service: T = self.connect(interface)
        return service
