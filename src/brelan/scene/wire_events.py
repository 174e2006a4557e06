"""Events as they are sent and stored: plain data that needs no rules to follow."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from brelan.kernel import events as ev
from brelan.kernel.cards import HIDDEN, Cards, Pack
from brelan.kernel.game import Game
from brelan.kernel.places import Place
from brelan.kernel.words import count
from brelan.scene.deal_account import account, repeats, unsettled

Faces: TypeAlias = tuple[str | None, ...]  # None is a card face down.


class _WireEvent(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Act(_WireEvent, frozen=True):
    seat: int
    move: str | None = None


class Move(_WireEvent, frozen=True):
    source: str
    target: str
    cards: Faces
    under: bool = False
    text: str = ""


class Show(_WireEvent, frozen=True):
    zone: str
    cards: Faces
    stays: bool = False


class Gather(_WireEvent, frozen=True):
    zone: str
    count: int


class Shuffle(_WireEvent, frozen=True):
    zone: str


class Pay(_WireEvent, frozen=True):
    source: str
    target: str
    amount: int
    why: str = ""


class Score(_WireEvent, frozen=True):
    side: int
    points: int
    why: str = ""


class Say(_WireEvent, frozen=True):
    text: str
    call: str = ""
    moment: str = ""


class Begin(_WireEvent, frozen=True):
    deal: int
    dealer: int


class End(_WireEvent, frozen=True):
    """A line of the score sheet. `account` explains it: (side, why, amount), in order."""

    deal: int
    totals: tuple[int, ...]
    account: tuple[tuple[int, str, int], ...]
    left: tuple[tuple[int, int], ...] = ()  # (side, chips) still on the table, so not yet lost.


WireEvent: TypeAlias = Act | Move | Show | Gather | Shuffle | Pay | Score | Say | Begin | End


def faces(cards: Cards, pack: Pack) -> Faces:
    return tuple(map(pack.codes.get, cards))


def to_wire(
    game: Game[Any], events: Sequence[ev.Event], since: int = 0, *, counted: bool = False
) -> Iterator[WireEvent]:
    """The events from number `since` on. Clues are left out: they follow from the rules.

    With `counted`, an account says `2 × escalera`. That is for showing, never for storing: a
    record is verified by totalling its scores under their own reasons.
    """
    pack = game.pack
    for number, event in enumerate(events[since:], since):
        match event:
            case ev.Moved(source, target, cards):
                text = _sentence(event, pack) if event.says else ""
                yield Move(source.id, target.id, faces(cards, pack), event.under, text)
            case ev.Acted(seat, move):
                yield Act(seat, None if move is None else str(move))
            case ev.Said(text, _, call, moment):
                yield Say(text, call, moment)
            case ev.Paid(payer, payee, amount, why):
                yield Pay(payer.id, payee.id, amount, why)
            case ev.Scored(side, points, why):
                yield Score(side, points, why)
            case ev.Shown(zone, cards, _, stays):
                yield Show(zone.id, faces(cards, pack), stays)
            case ev.Gathered(zone):
                yield Gather(zone.id, len(pack))
            case ev.Shuffled(zone):
                yield Shuffle(zone.id)
            case ev.DealBegan(deal, dealer):
                yield Begin(deal, dealer)
            case ev.DealEnded():
                # A lone player's score is one running measure of progress, not several feats.
                times = repeats(events, number) if counted and game.sides > 1 else {}
                yield _end(event, events, number, times)


def places_in(events: Sequence[ev.Event]) -> Iterator[Place]:
    """The zones and accounts that events touch."""
    for event in events:
        if isinstance(event, ev.Moved | ev.Paid):
            yield event.source
            yield event.target
        elif isinstance(event, ev.Gathered):
            yield event.zone


def _sentence(event: ev.Moved, pack: Pack) -> str:
    owner = event.target.owner if event.source.owner is None else event.source.owner
    if HIDDEN not in event.cards:
        cards = pack.signs(event.cards)
    else:
        cards = "a card" if len(event.cards) == 1 else count(len(event.cards), "card")
    return event.says.replace("{who}", f"@{owner}").replace("{cards}", cards)


def _end(
    ended: ev.DealEnded,
    events: Sequence[ev.Event],
    number: int,
    times: Mapping[tuple[int, str], int],
) -> End:
    def reason(side: int, why: str) -> str:
        n = times.get((side, why))
        return f"{n} × {why[:1].lower()}{why[1:]}" if n else why

    totalled = account(events, number).items()
    lines = tuple((side, reason(side, why), n) for (side, why), n in totalled if n)
    left: Counter[int] = Counter()
    for (side, _), amount in unsettled(events, number).items():
        left[side] += amount
    return End(ended.number, ended.totals, lines, tuple(sorted(left.items())))
