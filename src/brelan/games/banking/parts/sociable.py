"""Sociable Blackjack's house rules and places, and how its hands are dealt and paid."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias

from brelan.games.banking.parts.pips import is_natural
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    OWNER,
    STOCK,
    About,
    Account,
    Cards,
    ChipOptions,
    Game,
    Table,
    Var,
    Zone,
)
from brelan.kernel.cards import rank
from brelan.mechanics.banks import USED, pay_out
from brelan.mechanics.chips import DEALT_IN

# All by seat, then by hand: a split makes a second.
DOWN = Zone("down", "front", "row", seen=OWNER, group="hand")
UP = Zone("up", "front", "row", seen=EVERYONE, group="hand", layer=1)
BET = Account("bet", "stake", group="hand")
FATE = Var("fate", "", seen=EVERYONE)  # How a hand was settled.

HANDS = Var("hands", 0, seen=EVERYONE)  # By seat.
BURNT = Zone("burnt", "turn-up", "row", seen=EVERYONE, label="Burnt")
HEIR = Var[int | None]("heir", None, seen=EVERYONE)  # Has won the next deal with a natural.

# Multiples of the bet, by the ranks in order.
THREE_CARD_PAYOFFS: dict[tuple[int, ...], int] = {(6, 7, 8): 2, (7, 7, 7): 3}


class BlackjackOptions(ChipOptions, frozen=True, kw_only=True):
    limit: Annotated[int, About("The highest bet.", 1)] = 10
    double_on: Annotated[tuple[int, ...], About("Totals that may double down.", 9, 11)] = (11,)
    resplit: Annotated[bool, About("A split hand may be split again.")] = False
    payoffs: Annotated[bool, About("Five cards, 6-7-8 and 7-7-7 are paid at once.")] = True
    deal_passes: Annotated[
        Literal["natural", "rotate"], About("The deal goes to a natural, or left after each hand.")
    ] = "natural"
    split_wins_deal: Annotated[bool, About("A natural after a split wins the deal too.")] = True

    @property
    def rotates(self) -> bool:
        return self.deal_passes == "rotate"


BlackjackTable: TypeAlias = Table[Game[BlackjackOptions]]


def three_card_payoff(cards: Cards) -> int:
    return THREE_CARD_PAYOFFS.get(tuple(sorted(map(rank, cards))), 0)


def long_hand_payoff(size: int) -> int:
    """The multiple of the bet paid on five cards or more: 2 for five, doubling with each card."""
    return 1 << (size - 4)


def cards_of(t: Table, seat: int, hand: int = 0) -> Cards:
    return t[DOWN[seat][hand]] + t[UP[seat][hand]]


def burn(t: Table) -> None:
    t.draw(STOCK, BURNT, says="{cards} was burnt.")


def cards_left(t: Table) -> int:
    """How many more cards can be dealt, counting a reshuffle."""
    return len(t[STOCK]) + len(t[USED])


def deal_card(t: Table, zone: Zone) -> None:
    if not t[STOCK]:
        t.say("The burnt card came up, so the used cards were shuffled.")
        t.move_all(BURNT, STOCK)
        t.move_all(USED, STOCK)
        t.shuffle()
        burn(t)
    t.draw(STOCK, zone)


def public_test(t: Table, seat: int, hand: int, test: Callable[[Cards], object]) -> bool:
    """Test a hand whose result the play makes public, and rule out down cards that differ."""
    answer, up = bool(test(cards_of(t, seat, hand))), t[UP[seat][hand]]
    ruled_out = (c for c in t.game.pack.cards if bool(test(bytes([c]) + up)) != answer)
    t.lacks(DOWN[seat][hand], frozenset(ruled_out))
    return answer


def standing(t: Table) -> list[tuple[int, int]]:
    """The players' hands that are not yet settled."""
    hands = ((seat, n) for seat in t[DEALT_IN][:-1] for n in range(t[HANDS[seat]]))
    return [(seat, n) for seat, n in hands if not t[FATE[seat][n]]]


def settle(t: Table, seat: int, hand: int, times: int, fate: str) -> int:
    """Pay a hand `times` its bet, or collect if that is negative. Returns the chips moved."""
    amount = times * t[BET[seat][hand]]
    t[FATE[seat][hand]] = fate
    pay_out(t, BET[seat][hand], CHIPS[t.dealer], amount, f"@{seat}: {fate.lower()}")
    return abs(amount)


def claim_deal(t: BlackjackTable, seat: int) -> None:
    """Of those with a natural, the nearest on the dealer's left deals next."""
    heir, order = t[HEIR], t[DEALT_IN]
    if t.game.options.rotates or (heir is not None and order.index(heir) <= order.index(seat)):
        return
    t[HEIR] = seat
    instead = "" if heir is None else f", being nearer the dealer's left than @{heir}'s"
    t.say(f"The natural won @{seat} the deal{instead}.")


def pay_natural(t: Table, seat: int, hand: int) -> bool:
    if natural := public_test(t, seat, hand, is_natural):
        pay_off(t, seat, hand, 2, "Natural")
    return natural


def pay_off(t: Table, seat: int, hand: int, times: int, name: str) -> None:
    t.reveal(DOWN[seat][hand])
    won = settle(t, seat, hand, times, name)
    cards = t.signs(cards_of(t, seat, hand))
    t.say(f"@{seat} showed {cards} and won {won}: {times} times the bet.", moment=f"{name}!")
