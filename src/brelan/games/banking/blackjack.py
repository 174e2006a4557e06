"""Blackjack, the sociable game."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from brelan.games.banking.parts.pips import is_natural, total, total_in_words
from brelan.games.banking.parts.sociable import (
    BET,
    DOWN,
    FATE,
    HANDS,
    UP,
    ask_aloud,
    burn,
    cards_of,
    deal_card,
)
from brelan.games.banking.parts.sociable_bets import DoubleAll, PlaceBet
from brelan.games.banking.parts.sociable_play import DealerDraws, PlayHand
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    STOCK,
    About,
    Ask,
    ChipOptions,
    Choice,
    Game,
    Move,
    Offer,
    Script,
    Table,
    Var,
    do,
    listing,
)
from brelan.kernel.cards import low_rank
from brelan.mechanics.auction import Lot, auction
from brelan.mechanics.banks import clear_table, first_able, pay_out
from brelan.mechanics.chips import DEALT_IN, able_to_pay, note_sitting_out
from brelan.scene import Notes

SHUFFLED_BY = Var[int | None]("shuffled-by", None, seen=EVERYONE, keep=True)
HEIR = Var[int | None]("heir", None, seen=EVERYONE)  # Has won the next deal with a natural.


class BlackjackOptions(ChipOptions, frozen=True, kw_only=True):
    limit: Annotated[int, About("The highest bet.", 1)] = 10
    double_on: Annotated[tuple[int, ...], About("Totals that may double down.", 9, 11)] = (11,)
    resplit: Annotated[bool, About("A split hand may be split again.")] = False
    payoffs: Annotated[bool, About("Five cards, 6-7-8 and 7-7-7 are paid at once.")] = True
    deal_passes: Annotated[
        Literal["natural", "rotate"], About("The deal goes to a natural, or left after each hand.")
    ] = "natural"
    split_wins_deal: Annotated[bool, About("A natural after a split wins the deal too.")] = True


class Blackjack(Game[BlackjackOptions]):
    id = "blackjack"
    name = "Blackjack"
    summary = "The kitchen-table game: a player holds the bank, draws as he likes, and wins ties."
    seats = range(2, 13)
    usual_seats = 4
    revision = 2
    earlier_rules: ClassVar = {1: {"split_wins_deal": False}}
    option_type = BlackjackOptions
    counts = "chips"
    template = "bank"
    deal_title = "Hand"

    @property
    def rotates(self) -> bool:
        return self.options.deal_passes == "rotate"

    def begin(self, t: Table) -> None:
        cutting = [] if t.stacked else list(t.seats(0))
        while len(cutting) > 1:
            t.gather()
            t.shuffle()
            cuts = dict(zip(cutting, t[STOCK], strict=False))
            t.say(listing(f"@{seat} cut {t.signs(card)}" for seat, card in cuts.items()) + ".")
            cutting = [s for s in cuts if low_rank(cuts[s]) == min(map(low_rank, cuts.values()))]
            t.dealer = cutting[0]
        if cutting:
            t.say(f"@{t.dealer} cut lowest, and took the deal.")

    def shuffle(self, t: Table) -> Script:
        if self.rotates:
            return super().shuffle(t)
        self.shuffle_if_new(t)
        return None if t.stacked and not t.deals_played else (BetweenHands(t.dealer),)

    def shuffle_if_new(self, t: Table) -> None:
        if t[SHUFFLED_BY] != t.dealer:
            t[SHUFFLED_BY] = t.dealer
            t.gather()
            t.shuffle()
            burn(t)

    def deal(self, t: Table) -> Script:
        t[DEALT_IN] = able_to_pay(t, 1)
        punters = t[DEALT_IN][:-1]
        return (
            do(self.deal_round, face_up=False),
            *map(PlaceBet, punters),
            DoubleAll(t.dealer),
            do(self.deal_round, face_up=True),
            self.naturals,
            *(PlayHand(seat, 0) for seat in punters),
            DealerDraws(t.dealer),
        )

    def deal_round(self, t: Table, face_up: bool) -> None:
        for seat in t[DEALT_IN]:
            if not t[FATE[seat][0]]:
                t[HANDS[seat]] = 1
                deal_card(t, (UP if face_up else DOWN)[seat][0])
                if face_up:
                    t.say(f"@{seat} got {t.signs(t[UP[seat][0]])}.")

    def standing(self, t: Table) -> list[tuple[int, int]]:
        """The players' hands that are not yet settled."""
        hands = ((seat, n) for seat in t[DEALT_IN][:-1] for n in range(t[HANDS[seat]]))
        return [(seat, n) for seat, n in hands if not t[FATE[seat][n]]]

    def settle(self, t: Table, seat: int, hand: int, times: int, fate: str) -> int:
        """Pay a hand so many times its bet, or collect if negative. Returns the amount."""
        amount = times * t[BET[seat][hand]]
        t[FATE[seat][hand]] = fate
        pay_out(t, BET[seat][hand], CHIPS[t.dealer], amount, f"@{seat}: {fate.lower()}")
        return abs(amount)

    def naturals(self, t: Table) -> None:
        if not (hands := self.standing(t)):
            return
        if beaten := ask_aloud(t, t.dealer, 0, is_natural):
            t.reveal(DOWN[t.dealer][0])
            t.say(
                f"@{t.dealer} had a natural, which collects double from every hand without one.",
                moment="Dealer's natural",
            )
        for seat, _ in hands:
            if not beaten:
                if self.pay_natural(t, seat, 0):
                    self.claim_deal(t, seat)
            elif ask_aloud(t, seat, 0, is_natural):
                t.reveal(DOWN[seat][0])
                self.settle(t, seat, 0, -1, "Natural, tied")
            else:
                self.settle(t, seat, 0, -2, "Lost to a natural")

    def claim_deal(self, t: Table, seat: int) -> None:
        """Of those with a natural, the nearest on the dealer's left deals next."""
        heir, order = t[HEIR], t[DEALT_IN]
        if self.rotates or (heir is not None and order.index(heir) <= order.index(seat)):
            return
        t[HEIR] = seat
        instead = "" if heir is None else f", being nearer the dealer's left than @{heir}'s"
        t.say(f"The natural won @{seat} the deal{instead}.")

    def pay_natural(self, t: Table, seat: int, hand: int) -> bool:
        if natural := ask_aloud(t, seat, hand, is_natural):
            self.pay_off(t, seat, hand, 2, "Natural")
        return natural

    def pay_off(self, t: Table, seat: int, hand: int, times: int, name: str) -> None:
        t.reveal(DOWN[seat][hand])
        won = self.settle(t, seat, hand, times, name)
        cards = t.signs(cards_of(t, seat, hand))
        t.say(f"@{seat} showed {cards} and won {won}: {times} times the bet.", moment=f"{name}!")

    def showdown(self, t: Table) -> None:
        t.reveal(DOWN[t.dealer][0])
        mine = total(cards_of(t, t.dealer))
        if mine > 21:
            t[FATE[t.dealer][0]] = "Bust"
            t.say(f"@{t.dealer} went bust on {mine}, and paid every hand standing.", call="Bust")
        else:
            t.say(f"@{t.dealer} stood on {mine}.", call=f"Paying {mine + 1}" if mine < 21 else "21")
        for seat, hand in self.standing(t):
            if mine > 21:
                self.settle(t, seat, hand, 1, "Won")
                continue
            t.reveal(DOWN[seat][hand])
            his = total(cards_of(t, seat, hand))
            fate = "Won" if his > mine else "Lost" if his < mine else "Lost the tie"
            amount = self.settle(t, seat, hand, 1 if his > mine else -1, fate)
            t.say(f"@{seat} {'won' if his > mine else 'lost'} {amount} with {his}.")

    def clear(self, t: Table) -> None:
        clear_table(t)

    def next_dealer(self, t: Table) -> int:
        heir = t.eldest if self.rotates else t[HEIR]
        return first_able(t, t.dealer if heir is None else heir, 1)

    def is_decided(self, t: Table) -> bool:
        return len(able_to_pay(t, 1)) < 2

    def describe(self, t: Table, notes: Notes) -> None:
        notes.zone(STOCK, "Pack")
        notes.fact("Limit", self.options.limit)
        notes.fact("Ties", "Dealer wins")
        note_sitting_out(t, notes)
        for seat in t[DEALT_IN]:
            for hand in range(t[HANDS[seat]]):
                fate = t[FATE[seat][hand]]
                words = filter(None, (total_in_words(cards_of(t, seat, hand)), fate))
                lost = fate.startswith(("Lost", "Bust", "Gave", "Natural,"))
                tone: Literal["", "red", "green"] = "red" if lost else "green" if fate else ""
                notes.zone(DOWN[seat][hand], note=" · ".join(words), tone=tone)


class BetweenHands(Ask, frozen=True):
    may_sell: bool = True

    def offers(self, t: Table) -> Sequence[Offer] | None:
        offers = [Choice("deal")]
        if self.may_sell:
            offers.append(Choice("auction", hint="Sell the deal. You may refuse the best bid."))
        if len(t[STOCK]) < 4 * len(able_to_pay(t, 1)):
            offers.append(Choice("reshuffle", label="Reshuffle and deal"))
        return offers if len(offers) > 1 and self.seat == t.dealer else None

    def prompt(self, t: Table) -> str:
        other = "put the deal up for auction" if self.may_sell else "reshuffle first"
        return f"You hold the bank. Deal the next hand, or {other}."

    def act(self, t: Table[Blackjack], move: Move) -> Script:
        if move.verb == "auction":
            t.say(f"@{self.seat} put the deal up for auction.", call="Who'll buy the deal?")
            # A buyer must keep a chip, or he could not bank.
            lot = Lot("the deal", _sold_deal, self.seat, reserve=1)
            return (*(auction(t, lot, t.seats()[:-1]) or ()), BetweenHands(self.seat, False))
        if move.verb == "reshuffle":
            t[SHUFFLED_BY] = None
            t.say(f"@{self.seat} shuffled the whole pack.")
            t.game.shuffle_if_new(t)
        return None


def _sold_deal(t: Table[Blackjack], buyer: int, price: int) -> None:
    t.dealer = buyer
    t.game.shuffle_if_new(t)
