"""A knock-out's bracket is read once for all who watch it, and only changed matches are sent."""

from typing import TYPE_CHECKING, Any, Final

import orjson

from pisti_contracts import tournaments_pb2 as pb
from pisti_gateway.auth.sessions import Identity
from pisti_gateway.http.routing import Call
from pisti_gateway.line.paced import Paced
from pisti_gateway.line.reads import Priority
from pisti_gateway.line.view import View
from pisti_gateway.line.watches import Watch, refusal_frame
from pisti_platform.messages import message_json
from pisti_platform.refusals import NotFound, Refusal

if TYPE_CHECKING:
    from pisti_gateway.backend import Backend
    from pisti_gateway.line.line import Line

GAP_MS: Final = 900
_NOBODY: Final = Identity("", "", 0)


class BracketWatch(Watch):
    __slots__ = ("_bracket", "has_whole", "refused_with")

    def __init__(self, line: "Line", view: View, view_id: str) -> None:
        super().__init__(line, view, view_id)
        self.has_whole = False
        self.refused_with: str | None = None
        brackets = line.lines.brackets
        if view_id not in brackets:
            brackets[view_id] = Bracket(line.backend, view, view_id)
        self._bracket = brackets[view_id]
        self._bracket.watches[self] = None

    def refresh(self, priority: Priority = Priority.PROMPT) -> None:
        self.has_whole, self.refused_with = False, None
        self._bracket.send_whole(self)
        self.check()

    def check(self, priority: Priority = Priority.ROUTINE) -> None:
        self._bracket.changed()

    def end(self) -> None:
        del self._bracket.watches[self]
        if not self._bracket.watches:
            self.line.lines.reads.forget(self.line.lines.brackets.pop(self._bracket.id))


class Bracket:
    def __init__(self, backend: "Backend", view: View, tournament_id: str) -> None:
        self.view = view
        self.id = tournament_id
        self.watches: dict[BracketWatch, None] = {}
        self._backend = backend
        self._paced = Paced(backend.clock, lambda: GAP_MS, self._ask_for_read)
        # The bracket's JSON with nobody marked as `me`, or None while there is none to show.
        self._shown: dict[str, Any] | None = None
        # By account, the indexes of their team and of their place in it.
        self._places: dict[str, tuple[int, int]] = {}
        self._matches: list[bytes] = []
        self._all_but_matches: object = None
        # None if everybody may see it.
        self._viewers: set[str] | None = None

    def changed(self) -> None:
        self._paced.ask()

    async def read(self) -> None:
        found: pb.GetBracketResponse = await self.view.read(
            Call.unasked(self._backend, _NOBODY, {"id": self.id})
        )
        self._viewers = set(found.viewers.account_ids) if found.HasField("viewers") else None
        found.ClearField("viewers")
        changed = self._take_in(found)
        matches = orjson.Fragment(orjson.dumps(changed))
        for watch in self.watches:
            if changed is None or not (watch.has_whole and self._admits(watch)):
                self.send_whole(watch)
            elif changed:
                self._send(watch, "bracket_matches", matches=matches)

    def refuse(self, refusal: Refusal) -> None:
        self._shown = None
        for watch in self.watches:
            self._refuse(watch, refusal)

    def rest(self) -> None:
        """It lasts until its last watch ends."""

    def send_whole(self, watch: BracketWatch) -> None:
        if self._shown is None:
            return
        if not self._admits(watch):
            self._refuse(watch, NotFound("tournament_not_found", "There is no such tournament."))
            return
        teams = list(self._shown["teams"])
        if place := self._places.get(watch.line.identity.account_id):
            team, player = place
            players = list(teams[team]["players"])
            players[player] = players[player] | {"me": True}
            teams[team] = teams[team] | {"players": players}
        watch.has_whole, watch.refused_with = True, None
        self._send(watch, self.view.name, value=self._shown | {"teams": teams})

    def _admits(self, watch: BracketWatch) -> bool:
        return self._viewers is None or watch.line.identity.account_id in self._viewers

    def _refuse(self, watch: BracketWatch, refusal: Refusal) -> None:
        if watch.refused_with != refusal.code:
            watch.has_whole, watch.refused_with = False, refusal.code
            watch.line.send(refusal_frame(refusal, self.view.name, self.id, watch.line.ask))

    def _take_in(self, found: pb.GetBracketResponse) -> list[dict[str, Any]] | None:
        """Gives the matches that changed, or None if more than those has."""
        bracket, before = found.bracket, self._matches
        self._matches = [match.SerializeToString() for match in bracket.matches]
        rest = pb.GetBracketResponse()
        rest.CopyFrom(found)
        rest.bracket.ClearField("matches")
        all_but_matches = rest.SerializeToString(), [(m.round, m.slot) for m in bracket.matches]
        if self._shown is None or all_but_matches != self._all_but_matches:
            self._shown, self._all_but_matches = message_json(bracket), all_but_matches
            places = (
                (t, p) for t, team in enumerate(bracket.teams) for p in range(len(team.players))
            )
            self._places = dict(zip(found.account_ids, places, strict=True))
            return None
        changed = [at for at, match in enumerate(self._matches) if match != before[at]]
        for at in changed:
            self._shown["matches"][at] = message_json(bracket.matches[at])
        return [self._shown["matches"][at] for at in changed]

    def _send(self, watch: BracketWatch, kind: str, **fields: object) -> None:
        watch.line.send(orjson.dumps({"type": kind, "id": self.id, "ask": watch.line.ask} | fields))

    async def _ask_for_read(self) -> None:
        if self.watches:
            self._backend.lines.reads.ask(self, Priority.PROMPT)
