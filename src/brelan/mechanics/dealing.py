"""Dealing, discarding and drawing."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from brelan.kernel import (
    EVERYONE,
    HAND,
    OWNER,
    STOCK,
    Ask,
    Batch,
    Choice,
    Move,
    Offer,
    Pick,
    Script,
    Table,
    Zone,
    count,
)
from brelan.kernel.cards import Cards

TURN_UP = Zone("turn-up", "turn-up", "row", seen=EVERYONE)
THROWN = Zone("thrown", "taken", "packet", seen=OWNER, ordered=False)  # Discards not yet confirmed.
MUCK = Zone("muck", "discard", "packet", ordered=False, label="Discards")


def deal_each(t: Table, cards: int, seats: Iterable[int] | None = None, to: Zone = HAND) -> None:
    """Deal singly from the dealer's left, to everyone unless `seats` says otherwise."""
    t.deal(STOCK, zones_at(to, t.seats() if seats is None else tuple(seats)), cards)


@lru_cache(maxsize=4096)
def zones_at(zone: Zone, seats: tuple[int, ...]) -> tuple[Zone, ...]:
    return tuple(zone[seat] for seat in seats)


def deal_packets(t: Table, packets: Sequence[int], to: Zone = HAND) -> None:
    """Deal several cards at a time, such as 3, 3, 2."""
    for size in packets:
        for seat in t.seats():
            t.draw(STOCK, to[seat], size)


def restock(t: Table, source: Zone = MUCK) -> None:
    """Shuffle used cards to make a new stock, once the old one is dealt."""
    t.move_all(source, STOCK)
    t.shuffle(STOCK)
    t.say("The used cards were shuffled to make a new stock.")


def draw_or_restock(t: Table, target: Zone, cards: int = 1, *, says: str = "") -> Cards:
    """Draw from the stock to its last card, and then from the shuffled discards."""
    drawn = t.draw(STOCK, target, min(cards, len(t[STOCK])), says=says)
    if len(drawn) < cards:
        restock(t)
        drawn += t.draw(STOCK, target, cards - len(drawn), says=says)
    return drawn


class DiscardAndDraw(Ask, frozen=True):
    """Throw up to `most` cards, one by one, then draw as many."""

    most: int

    def limit(self, t: Table) -> int:
        """A player's own discards stay out of a reshuffle, so they cannot make up the number."""
        return min(self.most, len(t[STOCK]) + len(t[MUCK]))

    def offers(self, t: Table) -> Sequence[Offer]:
        thrown = len(t[THROWN[self.seat]])
        done = (
            Choice("draw", label=f"Draw {thrown}") if thrown else Choice("stand", label="Stand pat")
        )
        if (room := self.limit(t) - thrown) == 0:
            return (done,)
        hand, batch = HAND[self.seat], Batch(1, room, "draw")
        return Pick("discard", t[hand], hand, THROWN[self.seat], batch=batch), done

    def prompt(self, t: Table) -> str:
        return f"Discard up to {count(self.limit(t), 'card')} and draw as many, or stand pat."

    def act(self, t: Table, move: Move) -> Script:
        seat, thrown = self.seat, THROWN[self.seat]
        if move.verb == "discard":
            t.move(move.card, HAND[seat], thrown)
            return (self,)
        if cards := len(t[thrown]):
            t.say(f"@{seat} changed {count(cards, 'card')}.", call=f"{cards}, please")
            draw_or_restock(t, HAND[seat], cards)
            t.move_all(thrown, MUCK)
        else:
            t.announce(seat, "stand", says=f"@{seat} stood pat.", call="I stand pat")
        return None


class Discard(Ask, frozen=True):
    """Put `left` more cards face down on `target`, one by one."""

    left: int
    target: Zone = MUCK

    def allowed(self, t: Table) -> Sequence[int]:
        """The cards that may go now. Whichever goes, enough must remain allowed."""
        return t[HAND[self.seat]]

    def offers(self, t: Table) -> Sequence[Offer] | None:
        if not self.left:
            return None
        batch = Batch(self.left, self.left) if self.left > 1 else None
        return (Pick("discard", self.allowed(t), HAND[self.seat], self.target, batch=batch),)

    def prompt(self, t: Table) -> str:
        return f"Discard {count(self.left, 'card')}."

    def act(self, t: Table, move: Move) -> Script:
        t.move(move.card, HAND[self.seat], self.target)
        return (replace(self, left=self.left - 1),)
