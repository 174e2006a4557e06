"""How the vying games lay out a showdown, so that their own code can judge it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, TypeAlias

from brelan.analysis.odds.changes import Changes
from brelan.analysis.odds.poker_classes import classes
from brelan.games.poker import bedsprings
from brelan.games.poker.beat_your_neighbor import BeatYourNeighbor
from brelan.games.poker.best_flush import BestFlush
from brelan.games.poker.bimbo import HOLE_B, Bimbo
from brelan.games.poker.parts.stud import Stud
from brelan.games.vying import bouillotte
from brelan.games.vying.brag import Brag
from brelan.kernel import HAND, Cards, Table, Zone
from brelan.kernel.cards import RANK_NAMES
from brelan.kernel.chance import Chance
from brelan.mechanics.betting import Vying
from brelan.mechanics.chips import DEALT_IN
from brelan.mechanics.high_low import HighLow
from brelan.mechanics.poker_hands import Value

Strength: TypeAlias = tuple[Value, ...]  # For each part of the pot; the greater wins.

_KINDS = (
    "high card", "one pair", "two pair", "three of a kind", "straight", "flush", "full house",
    "four of a kind", "straight flush", "five of a kind",
)  # fmt: skip
_WITH_BOBTAILS = (*_KINDS[:2], "four-straight", "four-flush", *_KINDS[2:])
_BRAG_KINDS = ("high card", "pair", "three of a kind")


def share(mine: Strength, others: Sequence[Strength]) -> Fraction:
    """A hand's part of the pot."""
    won = Fraction()
    for part, value in enumerate(mine):
        theirs = [other[part] for other in others]
        if value >= max(theirs):
            won += Fraction(1, len(mine) * (1 + theirs.count(value)))
    return won


class Showdown:
    """Poker's: `size` cards each, and `board` on the table."""

    board = 0
    by_seat = False  # Whether it matters who is nearer the dealer's left.

    def __init__(self, game: Vying[Any]) -> None:
        self.game, self.table = game, Table(game, Chance(0))
        self.size: int = getattr(game.options, "cards", game.hand_size)
        self.changes = Changes.of(game)
        self.order: list[Zone] = [HAND] * self.size  # Where each of a hand's cards is dealt.
        if isinstance(game, Stud) and getattr(game.options, "form", "stud") == "stud":
            self.order = [zone for street in game.streets() for zone in street.cards]
            self.size = len(self.order)
        self.bobtails = getattr(game.options, "bobtail_beats_pair", game.id == "bobtail-stud")
        self.flush = 4 if self.bobtails else 5
        self.by_class = True  # Whether `hands` gives hands of like strength.

    def hands(self, cards: Cards) -> Iterator[tuple[Cards, int]]:
        return classes(cards, self.size, getattr(self.game, "wild", frozenset()), self.flush)

    def kind(self, hand: Cards) -> tuple[Any, str]:
        """A hand's class: its place in their order, and its name."""
        kind = self.game.value(hand)[0]
        return kind, (_WITH_BOBTAILS if self.bobtails else _KINDS)[kind]

    def counts(self, cards: Cards, board: Cards) -> dict[str, int]:
        found: Counter[tuple[Any, str]] = Counter()
        for hand, ways in self.hands(cards):
            found[self.kind(hand)] += ways
        return {name: found[order, name] for order, name in sorted(found, reverse=True)}

    def lay(self, hand: Cards, board: Cards) -> None:
        self.table.values[self.game.zones_of(0)[0]] = hand

    def strength(self, hand: Cards, board: Cards = b"") -> Strength:
        self.lay(hand, board)
        high = self.game.value_of(self.table, 0)
        if isinstance(self.game, HighLow):
            return high, tuple([-n for n in self.game.low_of(self.table, 0)])
        return (high,)

    def naturals(self, cards: Cards) -> dict[str, int]:
        """Counts of the hands that rank as natural, where a wild card may stand for itself."""
        return {}

    def may_open(self, hand: Cards) -> bool:
        self.lay(hand, b"")
        return not self.game.bar_to_opening(self.table, 0)

    def share(self, hands: Sequence[Cards], board: Cards, live: int) -> Fraction:
        """The first hand's part of the pot, against the next `live`."""
        mine, *others = (self.strength(hand, board) for hand in hands[: live + 1])
        return share(mine, others)

    def notes(self) -> list[str]:
        if not isinstance(self.game, HighLow) or self.changes.declared:
            return []
        return ["The pot is halved between high and low, and the cards speak."]


class _FirstToShow(Showdown):
    def notes(self) -> list[str]:
        return ["A tie goes to the hand that is all turned first, so it counts as a split."]


class _Suits(Showdown):
    def __init__(self, game: Vying[Any]) -> None:
        super().__init__(game)
        self.flush, self.by_class = 3, False  # Two of a suit is no class, but it breaks ties.

    def kind(self, hand: Cards) -> tuple[Any, str]:
        length, top = self.game.value(hand)[:2]
        return (length, top > 0), "straight flush" if top else f"{RANK_NAMES[length]}-flush"


class _OneOfSeveral(Showdown):
    """A player has more than one hand to choose from. The counts are of five cards."""

    def __init__(self, game: Vying[Any]) -> None:
        super().__init__(game)
        self.by_class = False
        self.size, self.board = (10, 0) if isinstance(game, Bimbo) else (5, 10)

    def hands(self, cards: Cards) -> Iterator[tuple[Cards, int]]:
        return classes(cards, 5, frozenset(), 5)

    def lay(self, hand: Cards, board: Cards) -> None:
        super().lay(hand[:5], board)
        self.table.values[HOLE_B[0]] = hand[5:]
        for column in bedsprings.COLUMNS:
            self.table.values[bedsprings.TURNED[column]] = board[2 * column : 2 * column + 2]

    def notes(self) -> list[str]:
        order = "`up` goes column by column" if self.board else "`hand` is one five, then the other"
        return [*super().notes(), f"The counts are of five cards; {order}."]


class _Brag(Showdown):
    game: Brag

    def hands(self, cards: Cards) -> Iterator[tuple[Cards, int]]:
        return ((bytes(hand), 1) for hand in combinations(cards, self.size))

    def kind(self, hand: Cards) -> tuple[Any, str]:
        size, wild = self.game.value(hand)[0], any(card in self.game.braggers for card in hand)
        return (size, not wild), _BRAG_KINDS[size - 1] + " with braggers" * wild

    def naturals(self, cards: Cards) -> dict[str, int]:
        values = (self.game.value(hand) for hand, _ in self.hands(cards))
        found = Counter(size for size, _, wild, *_ in values if not wild)
        return {_BRAG_KINDS[size - 1]: found[size] for size in (3, 2)}

    def notes(self) -> list[str]:
        return ["A tie goes by seat, so it counts as a split: every seat is taken as likely."]


class _Bouillotte(_Brag):
    board = 1
    by_seat = True

    def counts(self, cards: Cards, board: Cards) -> dict[str, int]:
        found: Counter[int] = Counter()
        for hand, _ in self.hands(cards):
            for retourne in board or (card for card in cards if card not in hand):
                self.lay(hand, bytes([retourne]))
                found[max(self.game.value_of(self.table, 0)[:1], default=0)] += 1
        names = {
            bouillotte.CARRE: "brelan carré",
            bouillotte.SIMPLE: "brelan",
            bouillotte.FAVORI: "brelan favori",
            0: "no brelan",
        }
        return {name: found[kind] for kind, name in names.items() if found[kind]}

    def naturals(self, cards: Cards) -> dict[str, int]:
        return {}

    def lay(self, hand: Cards, board: Cards) -> None:
        self.table.values |= {HAND[0]: hand, bouillotte.RETOURNE: board}

    def share(self, hands: Sequence[Cards], board: Cards, live: int) -> Fraction:
        t, seats = self.table, tuple(range(live + 1))
        t.values |= {HAND[seat]: hand for seat, hand in enumerate(hands)}
        t[DEALT_IN] = tuple(range(len(hands)))
        self.lay(hands[0], board)
        # Only a seat that ties for the point can gain by speaking first.
        if self.game.best_of(t, seats) != [0]:
            return Fraction()
        if self.game.best_of(t, (*seats[1:], 0)) == [0]:
            return Fraction(1)
        return Fraction(1, len({self.game.best_of(t, seats[n:] + seats[:n])[0] for n in seats}))

    def notes(self) -> list[str]:
        counts = "`up` is the retourne. Without it, the counts are of a hand and a retourne."
        return [counts, "Folded hands count towards the point.", *super().notes()]


def showdown_of(game: Vying[Any]) -> Showdown:
    kinds = (
        (Brag, _Brag),
        (bouillotte.Bouillotte, _Bouillotte),
        (BestFlush, _Suits),
        (BeatYourNeighbor, _FirstToShow),
        ((Bimbo, bedsprings.Bedsprings), _OneOfSeveral),
    )
    return next((kind for games, kind in kinds if isinstance(game, games)), Showdown)(game)
