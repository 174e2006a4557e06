"""Build-Up: Contract Bridge for two, each of whom builds up his own dummy."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from brelan.games.whist.contract_bridge import ContractBridge, ContractOptions
from brelan.games.whist.parts.contract import CONTRACT, Contract, turn_to_call
from brelan.games.whist.parts.dummy import recorded_tricks
from brelan.kernel import (
    EVERYONE,
    HAND,
    OWNER,
    STOCK,
    About,
    Offer,
    Script,
    Table,
    Var,
    Zone,
    count,
)
from brelan.kernel.card_play import LayCard
from brelan.mechanics.dealing import Discard, deal_each
from brelan.mechanics.following import ranking
from brelan.mechanics.tricks import TRICK, Hand
from brelan.scene import Notes
from brelan.scene.widgets import Listing

DUMMY = Zone("dummy", "front", "fan", label="Dummy")
# Cards put on a dummy. They have their own zone while who may see them differs from the dummy.
ADDED = Zone("added", "front", "fan", seen=OWNER, group="dummy", layer=1)
AUCTION = Var("auction", 0, seen=EVERYONE)  # The number of the auction, from 1.

_COMPASS = ("South", "West", "North", "East")
_HANDS = tuple(Hand(n, n % 2, (HAND, DUMMY)[n // 2][n % 2]) for n in range(4))


class BuildUpOptions(ContractOptions, frozen=True, kw_only=True):
    dummies: Annotated[
        Literal["hidden", "own", "open"],
        About("Who sees a dummy before play: nobody, its owner, or both players."),
    ] = "hidden"
    final_auction: Annotated[bool, About("Bid a third time, once the dummies are built.")] = False


class BuildUp(ContractBridge):
    id = "build-up"
    name = "Build-Up"
    summary = "Bridge for two: bid, draw, and build up your own dummy before the cards are played."
    other_names = ()
    confidence = "reconstructed"
    seats = (2,)
    usual_seats = 2
    option_type = BuildUpOptions
    options: BuildUpOptions

    @property
    def auctions(self) -> int:
        return 2 + self.options.final_auction

    def north(self, t: Table) -> int:
        return 0

    def deal(self, t: Table) -> Script:
        deal_each(t, 13)
        deal_each(t, 9, to=DUMMY)
        if self.options.dummies != "hidden":
            for seat in t.seats():
                t.reveal(DUMMY[seat], to=seat if self.options.dummies == "own" else None)
        last = (self.auction,) if self.options.final_auction else ()
        return self.auction, self.build, self.auction, self.build, *last, self.play_contract

    def auction(self, t: Table) -> Script:
        t[AUCTION] += 1
        t.say(f"Auction {t[AUCTION]} of {self.auctions} began.")
        return (turn_to_call(t.dealer, t[CONTRACT], players=2, passes_left=2),)

    def build(self, t: Table) -> Script:
        for seat in t.seats():
            t.draw(STOCK, HAND[seat], 2, says="{who} drew {cards}.")
        return *(Build(seat, 2, ADDED[seat]) for seat in t.seats()), self.built

    def built(self, t: Table) -> None:
        t.say("Both players put two cards on their dummies.")
        if self.options.dummies != "hidden":
            for seat in t.seats():
                t.move_all(ADDED[seat], DUMMY[seat])

    def opening_lead(self, t: Table, contract: Contract) -> Script:
        for seat in t.seats():
            t.move_all(ADDED[seat], DUMMY[seat])
            t.reveal(DUMMY[seat])
        if self.options.dummies != "open":
            t.say("Both dummies were turned face up.")
        return recorded_tricks(ranking(contract.trumps), _HANDS).play(self.leader(contract))

    def show_contract(self, t: Table, notes: Notes, contract: Contract, in_play: bool) -> None:
        super().show_contract(t, notes, contract, in_play)
        if not in_play:
            notes.fact("Standing bid", f"{contract} by @{contract.declarer}")

    def describe(self, t: Table, notes: Notes) -> None:
        for seat in (0, 1):
            notes.zone(DUMMY[seat], f"Dummy ({_COMPASS[seat + 2]})")
            notes.seat(seat, _COMPASS[seat])
        if t.agenda and isinstance(step := t.agenda[-1], LayCard):
            notes.widget(_trick_by_hand(t, step.source))
        if t[STOCK]:
            notes.fact("Auction", f"{t[AUCTION]} of {self.auctions}")
        super().describe(t, notes)


def _trick_by_hand(t: Table, on_turn: Zone) -> Listing:
    """The trick by compass point: the table shows who played a card, but not from which hand."""
    leader = [hand.zone for hand in _HANDS].index(on_turn) - len(t[TRICK])
    played = {(leader + n) % 4: t.signs(card) for n, card in enumerate(t[TRICK])}
    return Listing("This trick", _COMPASS, (tuple(played.get(n, "·") for n in range(4)),))


class Build(Discard, frozen=True):
    def offers(self, t: Table) -> Sequence[Offer] | None:
        picks = super().offers(t)
        return picks and [replace(pick, verb="put", label="Put") for pick in picks]

    def prompt(self, t: Table) -> str:
        return f"Put {count(self.left, 'card')} on your dummy, to be played from there."
