"""Boodle."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal

from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HAND,
    POT,
    STOCK,
    About,
    Account,
    Ask,
    Attempt,
    BadOption,
    Cards,
    ChipOptions,
    Choice,
    Game,
    Move,
    Offer,
    Pick,
    Script,
    Table,
    Zone,
    count,
    do,
)
from brelan.kernel.cards import ACE, OF_SUIT, RANK_LETTERS, SUIT_NAMES, parse, rank, standard, suit
from brelan.kernel.errors import BrelanError, quote
from brelan.mechanics.auction import Lot, auction
from brelan.mechanics.chips import share_what_is_left
from brelan.scene import Notes

SPARE = Zone("spare", "stock", "packet", ordered=False, label="Spare hand")
DEAD = Zone("dead", "stock", "packet", ordered=False, label="Dead hand")
RUN = Zone("run", "board", "spread-right", seen=EVERYONE, label="Run")
PLAYED = Zone("played", "discard", "pile", seen=EVERYONE, label="Played")
BOODLE = Account("boodle", "pot")  # By card.
RUN_PRIZE = Account("run-prize", "pot")
_MOST_EXTRA = 6  # Boodle cards beyond the usual four.
# The top rank of each run of three, by its letters.
_RUNS = {"".join(RANK_LETTERS[r + n] for n in range(3)): r + 2 for r in range(2, ACE - 1)}


class BoodleOptions(ChipOptions, frozen=True, kw_only=True):
    extra_cards: Annotated[str | None, About("Boodle cards beyond the usual four.")] = "TH"
    run: Annotated[str | None, About("Three ranks in a row that win a place.")] = "8-9-T"
    spare: Annotated[
        Literal["swap_or_auction", "swap", "dead"], About("What may be done with the spare hand.")
    ] = "swap_or_auction"
    max_bid: Annotated[int, About("The highest bid for the spare hand.", 1)] = 20
    change_suit: Annotated[bool, About("After a stop, another suit must be led.")] = True


class Boodle(Game[BoodleOptions]):
    id = "boodle"
    name = "Boodle"
    summary = "Run up the suits until a card is missing, and scoop the chips on the boodle cards."
    other_names = ("Michigan", "Newmarket", "Stops", "Chicago", "Saratoga")
    confidence = "partly sourced"
    seats = range(3, 9)
    usual_seats = 4
    option_type = BoodleOptions
    counts = "chips"

    def check(self) -> None:
        try:
            cards = self.boodle_cards
        except BrelanError as error:
            raise BadOption(f"Option extra_cards: {error}") from None
        if len(set(cards) & set(standard())) < len(cards) or len(cards) > 4 + _MOST_EXTRA:
            raise BadOption(
                f"Option extra_cards takes up to {_MOST_EXTRA} different cards of the pack, other "
                f"than AH, KC, QD and JS; not {quote(self.options.extra_cards)}."
            )
        if self.options.run is not None and self.run_top is None:
            raise BadOption(
                f"Option run takes three ranks in a row, such as 8-9-T, or none; not "
                f"{quote(self.options.run)}."
            )

    @cached_property
    def boodle_cards(self) -> Cards:
        return parse(f"AH KC QD JS {self.options.extra_cards or ''}")

    @cached_property
    def run_top(self) -> int | None:
        """The highest rank of the run that wins a place."""
        ranks = (self.options.run or "").upper().replace("10", "T")
        return _RUNS.get("".join(filter(str.isalnum, ranks)))

    @cached_property
    def layout(self) -> dict[Account, str]:
        places = {BOODLE[card]: self.pack.signs(card) for card in self.boodle_cards}
        if top := self.run_top:
            letters = "-".join(RANK_LETTERS[top - n] for n in (2, 1, 0))
            places[RUN_PRIZE] = letters.replace("T", "10")
        return places

    def usual_deals(self) -> int:
        return self.players

    def forced_stakes(self) -> dict[str, int]:
        return {"dealer's stake on the layout": 2 * len(self.layout)}

    def deal(self, t: Table) -> Script:
        for seat in t.seats():
            for place in self.layout:
                t.pay(CHIPS[seat], place, 2 if seat == t.dealer else 1, "Dressing the layout")
        hands = [SPARE, *(HAND[seat] for seat in t.seats())]
        t.deal(STOCK, hands, len(self.pack) // len(hands))
        t.deal(STOCK, hands[: len(t[STOCK])])
        swap = () if self.options.spare == "dead" else (Swap(t.dealer),)
        return (*swap, self.first_lead)

    def first_lead(self, t: Table) -> Script:
        t.move_all(SPARE, DEAD)
        return (Lead(t.eldest),)

    def run_up(self, t: Table, seat: int, card: int, in_a_row: int = 1) -> Script:
        """Play a card, and go on to whoever holds the next."""
        t.move(card, HAND[seat], RUN, says="{who} played {cards}.")
        if card in self.boodle_cards:
            self.collect(t, seat, BOODLE[card])
        if in_a_row >= 3 and rank(card) == self.run_top:
            self.collect(t, seat, RUN_PRIZE)
        if not t[HAND[seat]]:
            self.go_out(t, seat)
            return None
        for holder in t.seats():
            if card + 1 in t[HAND[holder]]:
                return (do(self.run_up, holder, card + 1, in_a_row + 1 if holder == seat else 1),)
        for other in t.seats():
            t.lacks(HAND[other], frozenset({card + 1}))
        t.say(f"The run stopped at {t.signs(card)}.")
        return self.next_lead(t, seat, suit(card))

    def next_lead(self, t: Table, last: int, stopped: int) -> Script:
        others = frozenset(self.pack.cards) - OF_SUIT[stopped]
        for seat in t.seats(last) if self.options.change_suit else ():
            if not others.isdisjoint(t[HAND[seat]]):
                return (Lead(seat, stopped),)
            t.lacks(HAND[seat], others)
            t.say(f"@{seat} held nothing but {SUIT_NAMES[stopped]}.", call="No other suit")
        return (Lead(last),)

    def collect(self, t: Table, seat: int, place: Account) -> None:
        if chips := t[place]:
            name = self.layout[place]
            t.say(f"@{seat} took the {count(chips, 'chip')} on {name}.", moment="Boodle!")
            t.pay(place, CHIPS[seat], chips, name)

    def go_out(self, t: Table, winner: int) -> None:
        t.say(f"@{winner} went out, and collected a chip for each card still held.", moment="Out!")
        for seat in t.seats(winner)[1:]:
            t.pay(CHIPS[seat], CHIPS[winner], len(t[HAND[seat]]), "Cards left in hand")

    def finish(self, t: Table) -> None:
        for place in self.layout:
            t.pay(place, POT, t[place])
        share_what_is_left(t)

    def describe(self, t: Table, notes: Notes) -> None:
        notes.zone(RUN)
        for place, name in self.layout.items():
            notes.account(place, name)


def _take_spare(t: Table, seat: int, price: int = 0) -> None:
    t.move_all(HAND[seat], DEAD)
    t.move_all(SPARE, HAND[seat])
    t.say(f"@{seat} changed hands for the spare.", call="I'll take the spare")


class Swap(Ask, frozen=True):
    question = "As dealer you may change your hand for the spare, unseen and for good."

    def offers(self, t: Table) -> Sequence[Offer]:
        return Choice("keep", label="Keep this hand"), Choice("swap", label="Take the spare")

    def act(self, t: Table[Boodle], move: Move) -> Script:
        options = t.game.options
        if move.verb == "swap":
            _take_spare(t, self.seat)
            return None
        t.say(f"@{self.seat} left the spare alone.", call="I'll keep these")
        if options.spare == "swap_or_auction":
            lot = Lot("the spare", _take_spare, self.seat, most=options.max_bid, may_refuse=False)
            return auction(t, lot, t.seats()[:-1])
        return None


class Lead(Ask, frozen=True):
    barred: int | None = None  # The suit that has just stopped.

    def offers(self, t: Table) -> Sequence[Offer]:
        hand = HAND[self.seat]
        lowest = {suit(card): card for card in reversed(t[hand]) if suit(card) != self.barred}
        return (Pick("play", sorted(lowest.values()), hand, RUN),)

    def prompt(self, t: Table) -> str:
        but = "" if self.barred is None else f" but {SUIT_NAMES[self.barred]}"
        return f"Lead your lowest card of any suit{but}."

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        if not attempt.cards:
            return None
        if suit(attempt.cards[0]) == self.barred:
            return "After a stop, another suit must be led."
        return "You must lead the lowest card you hold in the suit."

    def act(self, t: Table[Boodle], move: Move) -> Script:
        lower = frozenset(card for card in OF_SUIT[suit(move.card)] if card < move.card)
        t.lacks(HAND[self.seat], lower)
        t.move_all(RUN, PLAYED)
        return t.game.run_up(t, self.seat, move.card)
