"""How a showdown is explained: who won each pot, the cards that counted, and what decided it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct

from brelan.kernel import EVERYONE, Cards, Table, Zone
from brelan.kernel.cards import RANK_LETTERS, RANK_NAMES
from brelan.kernel.events import Event, Said
from brelan.kernel.words import sentence_case
from brelan.mechanics.poker_hands import Value, bare
from brelan.scene import Notes

_ROOM = 33  # Characters in a note that fits a phone.

StandIns: TypeAlias = Sequence[tuple[int, int]]  # Wild cards, each with the rank it stands for.


class Awarded(Said, frozen=True):
    """The sentence that gives a pot away. It is sent and stored as any other sentence is."""

    winners: tuple[int, ...]
    among: tuple[int, ...]  # Whose hands were compared for it; nobody's, if it was unopposed.
    low: bool


class Exhibit(Struct, frozen=True):
    """A hand as it is explained."""

    zones: Sequence[Zone]  # Where its cards lie. The first carries the note.
    cards: Cards  # Those that count.
    name: str
    stand_ins: StandIns = ()
    decider: str = ""  # What beat a hand of the same name.


def say_award(
    t: Table, text: str, winners: Sequence[int], among: Sequence[int] = (), *, low: bool = False
) -> None:
    if t.events is not None:
        t.emit(Awarded(text, EVERYONE, "", "", tuple(winners), tuple(among), low))


def _awards_in(events: Iterable[Event]) -> dict[tuple[int, bool], Awarded]:
    """By seat, and by whether it is for low: the pot that it won against the most hands."""
    awards = [event for event in events if isinstance(event, Awarded)]
    awards.sort(key=lambda award: len(award.among))
    return {(seat, award.low): award for award in awards for seat in award.winners}


def best_cards(cards: Cards, size: int, value: Callable[[Cards], Value]) -> Cards:
    """The `size` cards that give a hand its value. Of two that would do, the earlier is kept.

    A card can go if the rest are worth as much, so one pass does the work of trying every five.
    """
    worth = value(cards)
    for card in reversed(cards):
        if len(cards) > size and value(rest := cards.replace(bytes([card]), b"", 1)) == worth:
            cards = rest
    return cards


def kicker(rank: int) -> str:
    return f"{RANK_NAMES[rank]} kicker"


def note_showdown(
    t: Table, notes: Notes, exhibit: Callable[[Table, int, Awarded | None], Exhibit]
) -> None:
    """Name the winners of a deal that has ended, and explain each hand that was shown."""
    awards = _awards_in(notes.ended)
    for seat, _ in awards:
        notes.winner(seat)
    for seat in sorted({seat for award in awards.values() for seat in award.among}):
        ways = (awards.get((seat, low)) for low in (False, True))
        won = [award for award in ways if award and award.among]
        for award in won:
            note_hand(t, notes, exhibit(t, seat, award), won=True)
        if not won:
            note_hand(t, notes, exhibit(t, seat, None), won=False)


def note_hand(t: Table, notes: Notes, hand: Exhibit, *, won: bool) -> None:
    """Explain a winning hand. A losing one is named by its seat, so it needs only its wilds."""
    if won:
        for zone in hand.zones:
            notes.mark(zone, hand.cards)
    if won or hand.stand_ins:
        notes.caption(hand.zones[0], _caption(t, hand), tone="gold" if won else "")


def _caption(t: Table, hand: Exhibit) -> str:
    name, ending = sentence_case(bare(hand.name)), f", {hand.decider}" if hand.decider else ""
    if not hand.stand_ins:
        return name + ending
    by_rank: dict[str, list[int]] = {}
    for card, rank in hand.stand_ins:
        by_rank.setdefault(RANK_LETTERS[rank].replace("T", "10"), []).append(card)
    each = ", ".join(f"{t.signs(cards)} as {letter}" for letter, cards in by_rank.items())
    full, short = f"{name} ({each}){ending}", f"{name} (wilds as {' '.join(by_rank)}){ending}"
    return full if len(full) <= max(_ROOM, len(short)) else short
