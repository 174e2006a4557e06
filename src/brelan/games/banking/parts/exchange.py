"""Baccardo before the betting: exchanging cards, and selling the Tipster."""

from collections.abc import Sequence

from brelan.games.banking.parts.book import POOL, PUNTERS, BaccardoTable
from brelan.games.banking.parts.horses import TIPSTER, WELSHER
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HAND,
    STOCK,
    Ask,
    Attempt,
    Choice,
    Move,
    Offer,
    Pick,
    Script,
    Table,
    Var,
)
from brelan.mechanics.auction import Lot, auction

EXCHANGED = Var("exchanged", 0, seen=EVERYONE)  # By seat: how many cards.
TIPSTER_OFFERED = Var("tipster-offered", False, seen=EVERYONE)
OFFERED_BY = Var[tuple[int, ...]]("offered-by", (), seen=EVERYONE)


class Exchange(Ask, frozen=True):
    """Every punter is asked, so the question does not show who holds the Tipster."""

    left: int | None  # None where there is no cap.

    def offers(self, t: BaccardoTable) -> Sequence[Offer]:
        offers = [Choice("done", label="Keep these cards")]
        if self.left != 0 and t[CHIPS[self.seat]] > 0:
            hint = "Pay 1 to the pool, take the top card of the field, and put one back."
            offers.append(Choice("exchange", label="Exchange a card", hint=hint))
        if TIPSTER in t[HAND[self.seat]] and _may_auction(t, self.seat):
            hint = "Or keep it: it stands for any card when you back a horse."
            offers.append(Choice("auction", label="Auction the Tipster", hint=hint))
        return offers

    def prompt(self, t: Table) -> str:
        return "Any Red and Blue make a horse; higher numbers are likelier. Change a card?"

    def act(self, t: Table, move: Move) -> Script:
        seat = self.seat
        if move.verb == "exchange":
            t[EXCHANGED[seat]] += 1
            t.pay(CHIPS[seat], POOL, 1, "Exchanges")
            t.draw(STOCK, HAND[seat], says="{who} paid 1 and drew {cards}.")
            return PutBack(seat), Exchange(seat, None if self.left is None else self.left - 1)
        if move.verb == "auction":
            return (*(_auction_tipster(t, seat) or ()), self)
        return None


class Resell(Exchange, frozen=True):
    """Lets a buyer of the Tipster auction it again, if his turn to exchange has passed."""

    left: int | None = 0

    def prompt(self, t: Table) -> str:
        return "The Tipster is yours. Keep it, or auction it again?"

    def act(self, t: Table, move: Move) -> Script:
        return _auction_tipster(t, self.seat) if move.verb == "auction" else None


def _may_auction(t: BaccardoTable, seat: int) -> bool:
    return seat not in t[OFFERED_BY] if t.game.options.resell_tipster else not t[TIPSTER_OFFERED]


def _auction_tipster(t: Table, seat: int) -> Script:
    t[TIPSTER_OFFERED] = True
    t[OFFERED_BY] += (seat,)
    t.show((TIPSTER,), HAND[seat])
    t.say(f"@{seat} put the Tipster up for auction.", moment="I've got a horse!")
    rivals = [other for other in t.seats(seat)[1:] if other in t[PUNTERS]]
    return auction(t, Lot("the Tipster", _sold_tipster, seat), rivals)


def _sold_tipster(t: BaccardoTable, buyer: int, amount: int) -> Script:
    t.move(TIPSTER, HAND[t[OFFERED_BY][-1]], HAND[buyer], shown=True)
    turn_to_come = any(isinstance(step, Exchange) and step.seat == buyer for step in t.agenda)
    return (Resell(buyer),) if _may_auction(t, buyer) and not turn_to_come else None


class PutBack(Ask, frozen=True):
    question = "Put one card at the bottom of the field."

    def offers(self, t: Table) -> Sequence[Offer]:
        hand = HAND[self.seat]
        return (Pick("discard", [card for card in t[hand] if card != WELSHER], hand, STOCK),)

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        return "The Welsher cannot be exchanged." if WELSHER in attempt.cards else None

    def act(self, t: Table, move: Move) -> None:
        t.move(move.card, HAND[self.seat], STOCK, under=True)
