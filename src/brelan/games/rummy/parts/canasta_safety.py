"""Dead-end detection: a meld is offered only if the turn can still be finished after it.

A side that has begun to open must reach its minimum, and a hand must keep a card unless its side
may go out. The first is decided by a memoised backtracking search.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from brelan.games.rummy.parts.canasta_melds import (
    COMPLETE,
    ESCALERAS,
    MOST_WILDS,
    VALUE,
    is_complete,
    kind,
    naturals_of,
    new_melds,
    rank_of,
    subsets,
    takes,
    wilds_in,
    wilds_of,
    without,
    worth,
)
from brelan.rules import SUITS, Cards, make, rank, standard, suit


class Opening(Struct, frozen=True):
    """What a side's first melds must come to, and the complete meld that they must include."""

    minimum: int
    including: Literal["", "complete", "unmixed"] = ""

    def includes(self, melds: tuple[Cards, ...]) -> bool:
        return not self.including or any(
            is_complete(meld)
            and (self.including == "complete" or kind(meld) != "group" or not wilds_in(meld))
            for meld in melds
        )

    def met_by(self, melds: tuple[Cards, ...]) -> bool:
        return sum(map(worth, melds)) >= self.minimum and self.includes(melds)


class Position(Struct, frozen=True):
    """A player's part of the table in mid-turn. `waiting` is the rest of a pile being taken."""

    hand: Cards
    melds: tuple[Cards, ...]
    opening: Opening | None  # None once the side has opened.
    need_escalera: bool
    waiting: Cards = b""

    def laying(self, cards: Cards, onto: int | None = None, top: Cards = b"") -> "Position":
        """The position after cards from the hand, and the pile's `top`, start or join a meld."""
        melds = list(self.melds)
        if onto is None:
            melds.append(cards + top)
        else:
            melds[onto] += cards + top
        hand = without(self.hand, cards)
        return Position(hand, tuple(melds), self.opening, self.need_escalera, self.waiting)

    def additions(self) -> Iterator[tuple[int, int]]:
        """Each card that fits a meld, with that meld's index."""
        faces = dict.fromkeys(self.hand)
        return ((c, n) for n, meld in enumerate(self.melds) for c in faces if takes(meld, c))

    @property
    def qualifies(self) -> bool:
        """Whether the side may go out."""
        complete = [kind(meld) for meld in self.melds if is_complete(meld)]
        return len(complete) >= 2 and ("sequence" in complete or not self.need_escalera)

    def allows(self, cards: Cards, onto: int | None = None) -> bool:
        """Whether it is safe to start a meld with some cards, or add them to one."""
        if not self.opening:
            return len(self.hand) > len(cards) + 1 or self.laying(cards, onto).is_safe()
        if onto is None and kind(cards) == "group":
            wilds = _canonical(wilds_of(cards))
            if _opens_apart(self, rank_of(cards), len(cards) - len(wilds), wilds):
                return True
        return self.laying(cards, onto).is_safe()

    def is_safe(self) -> bool:
        if self.opening and not self.opening.met_by(self.melds):
            # The twos' suits and the melds' order make no difference, so drop them for the cache.
            melds = tuple(sorted(map(_canonical, self.melds)))
            return _can_open(replace(self, hand=_canonical(self.hand), melds=melds))
        held = self.hand + self.waiting
        if len(held) > 1 or self.qualifies:
            return True
        last = replace(self, hand=held, waiting=b"")
        return any(last.laying(held, n).qualifies for _, n in last.additions())


_RANK = bytes(map(rank, range(256)))
_ONE_TWO = bytes.maketrans(bytes(make(2, s) for s in SUITS), bytes([make(2, 0)] * 4))


def _canonical(cards: Cards) -> Cards:
    return bytes(sorted(cards.translate(_ONE_TWO)))


@lru_cache(maxsize=256)
def _opens_apart(position: Position, of: int, naturals: int, wilds: Cards) -> bool:
    """Whether a new group is safe without the rest of its rank. One answer serves all its suits."""
    assert position.opening is not None
    hand = without(_canonical(position.hand), wilds).translate(None, standard([of]))
    minimum = position.opening.minimum - naturals * VALUE[make(of, 0)] - worth(wilds)
    opening = replace(position.opening, minimum=minimum)
    return replace(position, hand=hand, opening=opening).is_safe()


@lru_cache(maxsize=4096)
def _can_open(position: Position) -> bool:
    """Whether more melding can meet the opening and leave a way to end the turn."""
    if (kept := _Search(position).most_kept()) is None:
        return False
    if kept + len(position.waiting) > 1 or _has_surplus(position):
        return True
    if not _might_qualify(position):
        return _opens_keeping(position, 2 - len(position.waiting))
    # Nearly the whole hand can be laid, and it may go out: try it move by move.
    starts = (position.laying(cards) for cards in new_melds(position.hand, position.melds))
    adds = (position.laying(bytes([card]), n) for card, n in position.additions())
    return any(after.is_safe() for after in chain(starts, adds))


def _might_qualify(position: Position) -> bool:
    """A cheap bound: false only if two complete melds are out of reach."""
    cards = b"".join([position.hand, position.waiting, *position.melds])
    naturals, wilds = naturals_of(cards), wilds_in(cards)
    suits = {suit(whole[0]) for whole in ESCALERAS if not whole.translate(None, naturals)}
    escaleras = sum(sum(suit(card) == of for card in naturals) // COMPLETE for of in suits)
    counts = Counter(map(rank, naturals)).values()
    others = wilds // COMPLETE + sum((held + min(wilds, held // 2)) // COMPLETE for held in counts)
    return escaleras + others > 1 and (escaleras > 0 or not position.need_escalera)


def _opens_keeping(position: Position, cards: int) -> bool:
    """Whether the opening can be met with some cards held back."""
    assert position.opening is not None
    spare = worth(position.hand) + sum(map(worth, position.melds)) - position.opening.minimum
    return any(
        _Search(replace(position, hand=without(position.hand, kept))).most_kept() is not None
        for kept in sorted(subsets(position.hand, cards), key=worth)
        if worth(kept) <= spare
    )


def _has_surplus(position: Position) -> bool:
    """A sufficient test that the opening can be met with two cards still in hand.

    Lay the complete meld first and stop at the minimum. A last move that left fewer than two cards
    would start from four or fewer, and such a hand passes the minimum before that.
    """
    assert position.opening is not None
    values = sorted(map(VALUE.__getitem__, position.hand))
    points = sum(map(worth, position.melds)) + sum(values[:-4])
    return len(values) > COMPLETE + 1 and points >= position.opening.minimum


def _room(group: Cards, held: int) -> int:
    """How many wilds a rank can take, given its unfinished group and its naturals in hand."""
    room = min(MOST_WILDS - wilds_in(group), COMPLETE - len(group))
    return room + _second_group(len(group) + room + held)


def _second_group(cards: int) -> int:
    """The room for wilds in a pair left over from a canasta."""
    return MOST_WILDS if cards >= COMPLETE + 2 else 0


class _Search:
    """Branch and bound for an opening. It branches on sequences only; groups are just counted."""

    def __init__(self, position: Position) -> None:
        assert position.opening is not None
        self.opening, self.size = position.opening, len(position.hand)
        self.naturals = naturals_of(position.hand)
        self.wilds = [VALUE[card] for card in wilds_of(position.hand)[::-1]]
        melds = position.melds
        self.short = self.opening.minimum - sum(map(worth, melds))
        self.needs = "" if self.opening.includes(melds) else self.opening.including
        unfinished = [meld for meld in melds if len(meld) < COMPLETE]
        self.runs = tuple(meld for meld in unfinished if kind(meld) == "sequence")
        self.groups = {rank_of(meld): meld for meld in unfinished if kind(meld) == "group"}
        self.ranks = {rank_of(meld) for meld in melds if kind(meld) == "group"}
        self.wild_meld = next((len(meld) for meld in unfinished if kind(meld) == "wild"), 0)

    def most_kept(self) -> int | None:
        """How many cards stay in hand by the first way found; None if there is no way."""
        laid = self._lay(self.naturals, self.runs, self.needs)
        for cards, runs in self._escaleras() if laid is None and self.needs else ():
            if (laid := self._lay(without(self.naturals, cards), runs, "")) is not None:
                break
        return None if laid is None else self.size - laid

    def _escaleras(self) -> Iterator[tuple[Cards, tuple[Cards, ...]]]:
        """The cards that would complete an escalera, and the sequences then left unfinished."""
        near = {*self.naturals, *chain(*self.runs)}
        for whole in filter(near.issuperset, ESCALERAS):
            for n, begun in enumerate((*self.runs, b"")):
                rest = whole.translate(None, begun)
                if len(rest + begun) == COMPLETE and not rest.translate(None, self.naturals):
                    yield rest, self.runs[:n] + self.runs[n + 1 :]

    def _lay(
        self, left: Cards, runs: tuple[Cards, ...], needs: str, barred: Cards = b""
    ) -> int | None:
        """How many cards are laid in all, given the naturals left after those put in sequences.

        A sequence is worth making only for a card that no group is sure to take. So one such card
        at a time either goes into a sequence or is `barred` from them.
        """
        short = self.short - worth(self.naturals) + worth(left)
        counts = Counter(left.translate(_RANK))
        ways = list(self._completions(counts, needs))
        for spent, room in ways:
            points, cards = self._by_count(counts, spent, room)
            if points >= short:
                return len(self.naturals) - len(left) + cards
        most, candidates = self._upper_bound(left, runs, counts, barred)
        if not ways or not candidates or most < short:
            return None
        card = max(candidates, key=rank)
        for run, after in _sequences_with(card, left.translate(None, barred), runs):
            if (laid := self._lay(without(left, run), after, needs, barred)) is not None:
                return laid
        return self._lay(left, runs, needs, barred + bytes([card]))

    def _completions(self, counts: Counter[int], needs: str) -> Iterator[tuple[int, int]]:
        """Each way to make the required complete meld: wilds spent, and room for wilds gained."""
        if not needs:
            yield 0, 0
            return
        if self.wild_meld + len(self.wilds) >= COMPLETE:
            yield COMPLETE - self.wild_meld, 0 if self.wild_meld else COMPLETE
        for of, held in counts.items():
            group = self.groups.get(of, b"")
            gap, room = max(0, COMPLETE - len(group) - held), MOST_WILDS - wilds_in(group)
            if needs == "complete" and gap <= min(room, len(self.wilds)):
                yield gap, 0
            elif not gap and room == MOST_WILDS:
                yield 0, _second_group(len(group) + held) - _room(group, held)
            elif (gap := max(0, 2 * COMPLETE - len(group) - held)) <= min(room, len(self.wilds)):
                # A mixed group is completed out of the way, and seven naturals are left.
                yield gap, -MOST_WILDS
        for group in self.groups.values() if needs == "complete" else ():
            if (gap := COMPLETE - len(group)) <= min(MOST_WILDS - wilds_in(group), len(self.wilds)):
                yield gap, 0

    def _by_count(self, counts: Counter[int], spent: int, room: int) -> tuple[int, int]:
        """The most points from groups and wilds, and the cards that takes."""
        room += sum(_room(group, counts[of]) for of, group in self.groups.items())
        room += COMPLETE - self.wild_meld if self.wild_meld else 0
        points, cards, pairs = 0, 0, []
        for of, held in counts.items():
            if of in self.ranks or held > 2:
                points, cards = points + held * VALUE[make(of, 0)], cards + held
                room += _room(b"", held) if of not in self.groups and held > 1 else 0
            elif held == 2:
                pairs.append(2 * VALUE[make(of, 0)])
        pairs.sort(reverse=True)
        best, spare = (0, 0), len(self.wilds) - spent
        for made in range(min(len(pairs), spare) + 1):
            new_meld = COMPLETE * (spare - made >= 3 and not self.wild_meld)
            wilds = self.wilds[: room + MOST_WILDS * made + new_meld]
            best = max(best, (sum(pairs[:made]) + sum(wilds), 2 * made + len(wilds)))
        return points + best[0], cards + best[1]

    def _upper_bound(
        self, left: Cards, runs: tuple[Cards, ...], counts: Counter[int], barred: Cards
    ) -> tuple[int, list[int]]:
        """An upper bound on the points to lay, and the cards that need a sequence to count."""
        near = {*left.translate(None, barred), *chain(*runs)}
        points, candidates, pairs = sum(self.wilds), [], dict[int, int]()
        for card in left:
            of = rank(card)
            if of in self.ranks or counts[of] > 2:
                points += VALUE[card]
            elif card not in barred and (
                (card + 1 in near and (card + 2 in near or card - 1 in near))
                or (card - 1 in near and card - 2 in near)
            ):
                points += VALUE[card]
                candidates.append(card)
            elif counts[of] == 2:
                pairs[of] = pairs.get(of, 0) + VALUE[card]
        return points + sum(sorted(pairs.values(), reverse=True)[: len(self.wilds)]), candidates


def _sequences_with(
    card: int, free: Cards, runs: tuple[Cards, ...]
) -> Iterator[tuple[Cards, tuple[Cards, ...]]]:
    """Each minimal way to put a card in a sequence: the cards laid, and the sequences after."""
    for n, run in enumerate(runs):
        whole = bytes(range(min(card, run[0]), max(card, run[-1]) + 1))
        laid = whole.translate(None, run)
        if laid and len(whole) <= COMPLETE and not laid.translate(None, free):
            yield laid, (*runs[:n], whole, *runs[n + 1 :])
    for low in range(card - 2, card + 1):
        if not (run := bytes(range(low, low + 3))).translate(None, free):
            yield run, (*runs, run)
