"""Block Rummy."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Annotated

from brelan.games.rummy.parts.matching import chain_from, lay_offs, unmatched
from brelan.games.rummy.parts.shelves import MELD, melds_of
from brelan.games.rummy.parts.single_pack import (
    STALLED,
    Discarding,
    Drawing,
    Rummy,
    RummyOptions,
    StallLimit,
    is_stalled,
    lay_off,
    name_of,
)
from brelan.kernel import (
    EVERYONE,
    HAND,
    STOCK,
    About,
    Attempt,
    Cards,
    Choice,
    Move,
    Offer,
    Pick,
    Script,
    Table,
    Var,
    Zone,
    count,
    who,
)
from brelan.kernel.cards import RANKS, rank
from brelan.scene import Notes

HAS_LAID = Var("has-laid", False, seen=EVERYONE)  # By seat.


class BlockOptions(RummyOptions, frozen=True, kw_only=True):
    rummy_double: Annotated[bool, About("Laying a whole hand in one turn scores double.")] = True
    stall_limit: StallLimit = 20


class BlockRummy(Rummy[BlockOptions]):
    id = "block-rummy"
    name = "Block Rummy"
    summary = "Lay down sets and runs and discard your last card, before the stock runs out."
    option_type = BlockOptions
    left_title = "Cards in hand"

    def deal(self, t: Table) -> Script:
        return self.start, Draw(t.eldest)

    def go_out(self, t: Table, winner: int, rummy: bool) -> None:
        how = "played a whole hand in one turn" if rummy else "discarded a last card"
        doubled = rummy and self.options.rummy_double
        t.say(
            f"@{winner} {how}, and scored {'twice ' * doubled}the cards that the others held.",
            moment="Rummy!" if rummy else "Out!",
        )
        for seat in t.seats(winner)[1:]:
            self.spread(t, seat, ())
        t.score(winner, self.collect(t, winner) * doubled, "Doubled for going rummy")

    def block(self, t: Table) -> None:
        counts = {seat: self.spread(t, seat, ()) for seat in t.seats()}
        least = min(counts.values())
        winners = [seat for seat in counts if counts[seat] == least]
        t.say(
            f"The stock ran out, and {who(winners)} won with the lowest count, {least}.",
            moment="Blocked",
        )
        excess = sum(counts.values()) - least * self.players
        for winner in winners:
            for seat, held in counts.items():
                t.score(winner, held - least, f"@{seat}'s count of {held}, less {least}")
            t.score(winner, excess // len(winners) - excess, f"Shared {len(winners)} ways")

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        if 0 < len(t[STOCK]) <= self.players:
            notes.zone(STOCK, note=f"Blocked in {count(len(t[STOCK]), 'draw')}", tone="red")


class Draw(Drawing, frozen=True):
    def piles(self, t: Table) -> Sequence[Zone]:
        return () if is_stalled(t) else super().piles(t)

    def prompt(self, t: Table) -> str:
        return STALLED if is_stalled(t) else "Draw from the stock, or take the top discard."

    def then(self, t: Table, taken: int) -> Script:
        return (Play(self.seat, taken, rummy=not t[HAS_LAID[self.seat]]),)


def melds_in(hand: Cards) -> Iterator[Cards]:
    """Every set and run."""
    for of, size in product(RANKS, (4, 3)):
        yield from map(bytes, combinations([card for card in hand if rank(card) == of], size))
    for card in hand:
        run = bytes([card]) + chain_from(card, 1, hand)
        yield from (run[:size] for size in range(len(run), 2, -1))


class Play(Discarding, frozen=True):
    rummy: bool  # The seat had laid nothing before this turn.

    def lays(self, t: Table) -> Iterator[tuple[Cards, Zone | None]]:
        """Cards that make a meld, or fit one, whether or not they leave a discard."""
        hand = t[HAND[self.seat]]
        yield from ((cards, None) for cards in melds_in(hand))
        for owner in t.seats():
            for n, meld in enumerate(melds_of(t, owner)):
                yield from ((chain[:1], MELD[owner][n]) for chain in lay_offs(meld, hand) if chain)

    def offers(self, t: Table) -> Sequence[Offer]:
        hand, free = HAND[self.seat], self.free(t)
        offers: list[Offer] = []
        for cards, onto in self.lays(t):
            if not unmatched(free, [cards]):
                continue
            if onto:
                offers.append(Pick("lay off", cards, hand, onto, f"on {name_of(t, t[onto])}", onto))
            else:
                text, places = t.game.pack.text(cards), tuple((hand, card) for card in cards)
                offers.append(Choice("meld", text, cards, f"Meld {t.signs(cards)}", cards=places))
        return *offers, self.discards(t)

    def prompt(self, t: Table) -> str:
        if len(t[HAND[self.seat]]) == 1:
            return "Discard your last card to go out."
        last = "" if t[STOCK] else " The stock is gone, so this is the deal's last turn."
        return f"Meld a set or a run, or add to anyone's meld, if you wish. Then discard.{last}"

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        melding = attempt.verb == "meld" or (len(attempt.cards) > 1 and not attempt.verb)
        adding = attempt.verb in ("lay", "lay off") or (
            attempt.target is not None and attempt.target.role == "melds"
        )
        if not melding and not adding:
            return super().refusal(t, attempt)
        tried = sorted(attempt.cards if melding else attempt.cards[:1])
        fits = any(sorted(cards) == tried for cards, _ in self.lays(t))
        if fits and not unmatched(self.free(t), [bytes(tried)]):
            return "You must keep a card that you may discard: nobody goes out without one."
        if melding:
            return "A meld is three or more cards: of a rank, or in sequence in a suit, ace low."
        return "A card laid off must be the fourth of a set, or the next at either end of a run."

    def act(self, t: Table[BlockRummy], move: Move) -> Script:
        seat = self.seat
        if move.verb == "discard":
            self.discard(t, move.card)
            if not t[HAND[seat]]:
                t.game.go_out(t, seat, self.rummy)
            elif not t[STOCK]:
                t.game.block(t)
            else:
                return (Draw(t.left_of(seat)),)
            return None
        t[HAS_LAID[seat]] = True
        if move.verb == "meld":
            shelf = MELD[seat][len(melds_of(t, seat))]
            t.move(move.value, HAND[seat], shelf, says="{who} melded {cards}.")
        else:
            lay_off(t, seat, move.card, move.value)
        return (self,)
