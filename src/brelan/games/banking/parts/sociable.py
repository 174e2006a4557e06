"""The cards of sociable Blackjack: each hand's down and up cards, and the pack they come from."""

from collections.abc import Callable

from brelan.kernel import EVERYONE, OWNER, STOCK, Account, Cards, Table, Var, Zone
from brelan.mechanics.banks import USED

# All by seat, then by hand: a split makes a second.
DOWN = Zone("down", "front", "row", seen=OWNER, group="hand")
UP = Zone("up", "front", "row", seen=EVERYONE, group="hand", layer=1)
BET = Account("bet", "stake", group="hand")
FATE = Var("fate", "", seen=EVERYONE)  # How a hand was settled.

HANDS = Var("hands", 0, seen=EVERYONE)  # By seat.
BURNT = Zone("burnt", "turn-up", "row", seen=EVERYONE, label="Burnt")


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


def ask_aloud(t: Table, seat: int, hand: int, question: Callable[[Cards], object]) -> bool:
    """Ask something of a hand that everyone will learn from what happens next."""
    answer, up = bool(question(cards_of(t, seat, hand))), t[UP[seat][hand]]
    if t.events is not None:
        ruled_out = (c for c in t.game.pack.cards if bool(question(bytes([c]) + up)) != answer)
        t.lacks(DOWN[seat][hand], frozenset(ruled_out))
    return answer
