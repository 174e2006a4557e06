"""How canasta melds are named, and the reasons given when cards cannot be melded."""

from collections.abc import Iterable

from brelan.games.rummy.parts.canasta_melds import (
    WILD,
    is_complete,
    kind,
    long_additions,
    long_melds,
    new_melds,
    rank_of,
    takes,
    without,
)
from brelan.games.rummy.parts.shelves import MELD, melds_of
from brelan.kernel import HAND, Attempt, Cards, Table
from brelan.kernel.cards import RANK_PLURALS
from brelan.kernel.errors import fold

_SHORT_CUTS = "a stretch of a sequence, every card you hold of a rank, or all your wilds"
_NO_MELD = (
    "A meld starts with three cards that you hold: of one rank, one of them perhaps wild; in "
    f"sequence in a suit, from four to ace; or all wild. A longer one may be {_SHORT_CUTS}. "
    "A side has only one unfinished group of a rank, and one unfinished wild meld."
)


def name_of(t: Table, meld: Cards) -> str:
    """A meld as a move names it: `kings`, `kings canasta`, `5H-7H`, `wilds`."""
    if kind(meld) == "sequence":
        return f"{t.game.pack.codes[meld[0]]}-{t.game.pack.codes[meld[-1]]}"
    if kind(meld) == "wild":
        return "bolivia" if is_complete(meld) else "wilds"
    return RANK_PLURALS[rank_of(meld)] + " canasta" * is_complete(meld)


def spoken(t: Table, meld: Cards) -> str:
    if kind(meld) == "sequence":
        return t.signs(meld)
    return f"the {RANK_PLURALS[rank_of(meld)] if kind(meld) == 'group' else 'wilds'}"


def why_not_laid(t: Table, seat: int, attempt: Attempt) -> str | None:
    """What is wrong with some cards as a meld, or as an addition to one, if anything is."""
    side, hand, words = t.game.side(seat), t[HAND[seat]], attempt.words
    cards = attempt.cards[: words.index("to")] if "to" in words else attempt.cards
    if len(without(hand, cards)) + len(cards) > len(hand):
        return f"You do not hold {t.signs(cards)}."
    melds, onto = melds_of(t, side), _aimed_at(t, side, attempt)
    if onto is not None and len(cards) == 1:
        return None if takes(melds[onto], cards[0]) else _why_not_taken(melds[onto], cards[0])
    if onto is not None and cards:
        fits = _among(cards, long_additions(hand, melds[onto]))
        return None if fits else f"Add one card at a time, or else {_SHORT_CUTS}."
    if attempt.verb == "add":
        return "Name the card and one of your side's melds, as in: add KS to kings."
    starts = list(new_melds(hand, melds))
    return _NO_MELD if cards and not _among(cards, (*starts, *long_melds(hand, starts))) else None


def _why_not_taken(meld: Cards, card: int) -> str:
    """The rule that keeps a card off a meld."""
    if kind(meld) != "group" and is_complete(meld):
        return "An escalera or a bolivia is closed at seven cards."
    if kind(meld) == "sequence":
        return "A sequence takes only the next card at either end, from four to ace, and no wilds."
    if kind(meld) == "wild":
        return "A wild meld takes only twos and jokers."
    if card not in WILD:
        return "A group takes only cards of its own rank, and wilds."
    return "A group holds at most two wilds, and takes none once it is a canasta."


def _among(cards: Cards, ways: Iterable[Cards]) -> bool:
    return sorted(cards) in map(sorted, ways)


def _aimed_at(t: Table, side: int, attempt: Attempt) -> int | None:
    """Which of a side's melds an attempt was dropped on, or names."""
    name = " ".join(attempt.words).partition(" to ")[2]
    for n, meld in enumerate(melds_of(t, side)):
        if attempt.target is MELD[side][n] or name == fold(name_of(t, meld)):
            return n
    return None
