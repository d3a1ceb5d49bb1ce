"""Every rule of a table. Pure: time and seeds come in as data, and events come out."""

from collections.abc import Iterable

from pisti_contracts import matchlog_pb2 as ev
from pisti_contracts import table_pb2 as pb
from pisti_matchlog import practice
from pisti_matchlog.entries import Event, entry_for
from pisti_matchlog.outcome import outcome_of
from pisti_matchlog.state import Phase, Step, Table, evolve, evolve_by_play
from pisti_platform.refusals import Conflict, Forbidden, Invalid
from pisti_rules import deal, hand
from pisti_rules.cards import Card
from pisti_rules.hand import Seat
from pisti_rules.match import after_card
from pisti_table.play.rules import commands as do


def open_table(
    opened: ev.Opened, now_ms: int, *, refused: bool = False, leavers: Iterable[str] = ()
) -> list[Step]:
    """A refused table is logged too, as void, so that a repeated request cannot open it later."""
    step = _step(None, opened, now_ms)
    if refused:
        return [
            step,
            _step(step.after, _ended(step.after, now_ms, pb.VOID_REASON_NOT_OPENED), now_ms),
        ]
    seats = map(step.after.seat_of, leavers)
    left = [ev.SeatLeft(seat=seat, removed=True) for seat in seats if seat is not None]
    return [step, *_steps(step.after, left, now_ms)]


def run(table: Table, command: do.Command, now_ms: int) -> list[Step]:
    """The command's events and all that follow from them. Empty if it was carried out before."""
    if isinstance(command, do.PlayCard):
        played = _play(table, command, now_ms)
    elif isinstance(command, do.PlayForSeat):
        assert table.turn is not None
        event = ev.CardPlayed(by=command.by, level=command.level, eased=command.eased)
        played = _card_played(table, table.turn, command.card, event, now_ms)
    else:
        events = _decide(table, command, now_ms)
        return _steps(table, events, now_ms) if events else []
    if played is None:
        return []
    is_hand_over = played.after.phase is Phase.SCORING
    return [played, *_steps(played.after, (), now_ms)] if is_hand_over else [played]


def _decide(table: Table, command: do.OtherThanPlay, now_ms: int) -> list[Event]:
    match command:
        case do.Pledge(seat, seed_hash):
            return _pledge(table, seat, seed_hash)
        case do.Reveal(seat, client_seed):
            return _reveal(table, seat, client_seed)
        case do.Leave(seat, absent, removed):
            if table.seats[seat].left:
                raise Conflict("already_left", "You have already left this table.")
            if table.phase is Phase.OVER:
                raise Conflict("match_over", "The match is over.")
            return [ev.SeatLeft(seat=seat, absent=absent, removed=removed)]
        case do.EndPractice(has_expired):
            return _end_practice(table, now_ms, has_expired=has_expired)
        case do.MarkAway(away=True) if practice.is_practice(table):
            return []
        case do.MarkAway(seat, away):
            state = table.seats[seat]
            applies = state.has_person and state.away != away and table.phase is not Phase.OVER
            return [ev.PresenceChanged(seat=seat, away=away)] if applies else []
        case do.UseTimeBank(seat):
            used_ms = bank_step_ms(table, seat)
            if not used_ms:
                return []
            return [ev.TimeBankUsed(seat=seat, used_ms=used_ms, deadline_ms=now_ms + used_ms)]
        case do.RestartClocks() if practice.waits_for_player(table):
            # A turn that began under an earlier release has a deadline.
            return [ev.ClocksRestarted()] if table.deadline_ms else []
        case do.RestartClocks(left_ms):
            if table.phase is Phase.OVER:
                return []
            left_ms = wait_ms(table) if left_ms is None else left_ms
            return [ev.ClocksRestarted(deadline_ms=now_ms + left_ms)]
        case do.CallOff(no_shows):
            return [ev.Ended(outcome=outcome_of(table, now_ms, pb.VOID_REASON_NO_SHOW, no_shows))]
        case do.EndWait():
            return [_after_wait(table, now_ms)]


def bank_step_ms(table: Table, seat: Seat) -> int:
    return min(table.timing.bank_step_ms, table.seats[seat].bank_ms)


def require_still_seated(table: Table, seat: Seat) -> None:
    if table.seats[seat].left:
        raise Forbidden("left_table", "You have left this table.")


def _steps(table: Table, events: Iterable[Event], now_ms: int) -> list[Step]:
    steps = []
    for event in events:
        steps.append(_step(table, event, now_ms))
        table = steps[-1].after
    while (follow_up := _follow_up(table, now_ms)) is not None:
        steps.append(_step(table, follow_up, now_ms))
        table = steps[-1].after
    return steps


def _step(table: Table | None, event: Event, now_ms: int) -> Step:
    entry = entry_for(event, table.position + 1 if table else 1, now_ms)
    return Step(entry, event, table, evolve(table, entry, event))


def _end_practice(table: Table, now_ms: int, *, has_expired: bool) -> list[Event]:
    if not practice.is_practice(table):
        raise Conflict("not_practice", "Only a practice can be ended at no cost.")
    if table.status == "void":
        return []
    if table.phase is Phase.OVER or not table.has_people:
        raise Conflict("match_over", "The match is over.")
    reason = pb.VOID_REASON_PRACTICE_EXPIRED if has_expired else pb.VOID_REASON_PRACTICE_ENDED
    return [_ended(table, now_ms, reason)]


def _pledge(table: Table, seat: Seat, seed_hash: str) -> list[Event]:
    require_still_seated(table, seat)
    pledged = table.seats[seat].seed_hash
    if pledged == seed_hash:
        return []
    if pledged is not None:
        raise Conflict("already_pledged", "This seat has already pledged another seed.")
    if table.phase is not Phase.PLEDGING:
        raise Conflict("pledges_closed", "The time for pledging a seed is over.")
    return [ev.SeedPledged(seat=seat, seed_hash=seed_hash)]


def _reveal(table: Table, seat: Seat, client_seed: str) -> list[Event]:
    state, seed_hash = table.seats[seat], deal.seed_hash(client_seed)
    if state.seed_hash not in (None, seed_hash):
        raise Invalid("seed_mismatch", "The seed does not match this seat's pledge.")
    pledge = _pledge(table, seat, seed_hash)
    if state.seed is not None:
        return []
    if table.phase not in (Phase.PLEDGING, Phase.REVEALING):
        raise Conflict("pledges_closed", "The time for sending a seed is over.")
    return [*pledge, ev.SeedRevealed(seat=seat, client_seed=client_seed)]


def _play(table: Table, command: do.PlayCard, now_ms: int) -> Step | None:
    seat, card, request_id, seen_seq = command
    if table.seq_of_request(seat, request_id) is not None:
        return None
    require_still_seated(table, seat)
    if (turn := table.turn) != seat:
        if table.phase is Phase.OVER:
            raise Conflict("match_over", "The match is over.")
        if turn is None:
            raise Conflict("not_playing", "No hand is being played just now.")
        raise Conflict("not_your_turn", "It is not your turn.")
    if seen_seq is not None and not table.turn_seq <= seen_seq <= table.seq:
        raise Conflict("stale_seq", "The table has moved on since you saw it.", seq=table.seq)
    event = ev.CardPlayed(by=ev.PLAYED_BY_PLAYER, request_id=request_id)
    return _card_played(table, seat, card, event, now_ms)


def _card_played(table: Table, seat: Seat, card: Card, event: ev.CardPlayed, now_ms: int) -> Step:
    """`event` says who chose the card, and is completed here."""
    assert table.match
    try:
        hand.require_legal(table.match.hand, seat, card)
    except hand.IllegalPlay as illegal:
        # The same words whatever the card, as where it lies is not for this seat to know.
        raise Conflict(illegal.code, "You do not hold that card.") from None
    match = after_card(table.match, seat, card)
    event.seat, event.card = seat, card
    if not match.hand.is_over and practice.has_clock(table, (seat + 1) % len(table.seats)):
        # No turn's clock runs while clients show what has just happened.
        timing = table.timing
        shown_ms = timing.play_ms
        if not match.hand.pile:
            shown_ms += timing.capture_ms
        if len(match.hand.held[seat]) == hand.PACKET:
            shown_ms += timing.deal_ms
        event.deadline_ms = now_ms + shown_ms + timing.turn_ms
    entry = entry_for(event, table.position + 1, now_ms)
    return Step(entry, event, table, evolve_by_play(table, entry, event, match))


def _follow_up(table: Table, now_ms: int) -> Event | None:
    """What happens next without anybody asking."""
    match table.phase:
        case Phase.PLEDGING | Phase.REVEALING:
            return _follow_up_seeds(table, now_ms)
        case Phase.SCORING:
            assert table.match
            goes_on = table.match.winner is None
            return ev.HandScored(
                hand_number=table.match.hand_number,
                totals=table.totals,
                deadline_ms=now_ms + table.timing.between_hands_ms if goes_on else 0,
            )
        case Phase.BETWEEN_HANDS:
            assert table.match
            if table.match.winner is not None:
                return _ended(table, now_ms)
            if not (table.timing.between_hands_ms and table.has_people):
                return _after_wait(table, now_ms)
    return None


def _follow_up_seeds(table: Table, now_ms: int) -> Event | None:
    if any(seat.left for seat in table.seats):
        return _ended(table, now_ms, pb.VOID_REASON_LEFT_EARLY)
    pledging = table.phase is Phase.PLEDGING
    owing = [
        number
        for number, seat in enumerate(table.seats)
        if (seat.seed_hash is None if pledging else seat.seed_hash and seat.seed is None)
    ]
    for number in owing:
        if seed := table.opened.bot_seeds[number]:
            if pledging:
                return ev.SeedPledged(seat=number, seed_hash=deal.seed_hash(seed))
            return ev.SeedRevealed(seat=number, client_seed=seed)
    return None if owing else _after_wait(table, now_ms)


def wait_ms(table: Table) -> int:
    """The whole length of the present wait."""
    timing = table.timing
    waits = {Phase.PLAYING: timing.turn_ms, Phase.BETWEEN_HANDS: timing.between_hands_ms}
    return waits.get(table.phase, timing.seed_ms)


def _after_wait(table: Table, now_ms: int) -> Event:
    if table.phase is Phase.PLEDGING:
        return ev.PledgesShown(deadline_ms=now_ms + table.timing.seed_ms)
    assert table.phase in (Phase.REVEALING, Phase.BETWEEN_HANDS)
    server_seed, seeds = table.opened.server_seed, table.client_seeds
    number = table.match.hand_number + 1 if table.match else 1
    dealt = deal.deal_hand(table.rules, server_seed, seeds, number)
    dealer = (deal.first_dealer(server_seed, seeds) + number - 1) % len(seeds)
    has_clock = practice.has_clock(table, (dealer + 1) % len(seeds))
    return ev.HandDealt(
        hand_number=number,
        dealer=dealer,
        deck=dealt.deck,
        turned_jacks=dealt.turned_jacks,
        deadline_ms=now_ms + table.timing.deal_ms + table.timing.turn_ms if has_clock else 0,
    )


def _ended(
    table: Table, now_ms: int, void_reason: pb.VoidReason.ValueType = pb.VOID_REASON_UNSPECIFIED
) -> ev.Ended:
    return ev.Ended(outcome=outcome_of(table, now_ms, void_reason))
