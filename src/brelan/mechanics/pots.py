"""Table stakes: who has paid what, and the main and side pots that makes."""

from itertools import repeat

from msgspec import Struct

from brelan.kernel import CHIPS, EVERYONE, POT, Account, Table, Var

BET = Account("bet", "stake")  # In this round, and not yet in the pot.
# What each seat has paid towards the pots, fees apart. A passed-out deal carries it over.
PAID = Var("paid", 0, seen=EVERYONE, keep=True)
LIVE = Var[tuple[int, ...]]("live", (), seen=EVERYONE)  # Not folded, from the dealer's left.

# Looked up once, as a playout spends most of its time on these.
_SEATS = range(10)
BET_OF = tuple(BET[seat] for seat in _SEATS)
CHIPS_OF = tuple(CHIPS[seat] for seat in _SEATS)
_PAID_BY = tuple(PAID[seat] for seat in _SEATS)


class Pot(Struct, frozen=True):
    amount: int
    contestants: tuple[int, ...]


def pay_in(t: Table, seat: int, amount: int, why: str, *, fee: bool = False) -> int:
    """Pay straight into the pot, as far as a stack goes. A fee goes to the main pot."""
    values, stack, paid = t.values, CHIPS_OF[seat], _PAID_BY[seat]
    if amount > values[stack]:
        amount = values[stack]
    t.pay(stack, POT, amount, why)
    if not fee:
        values[paid] = values.get(paid, 0) + amount
    return amount


def put_up(t: Table, seat: int, total: int) -> int:
    """Make a seat's bet up to a total, as far as its stack goes. Returns what that took."""
    values, stack, bet = t.values, CHIPS_OF[seat], BET_OF[seat]
    amount: int = min(total - values.get(bet, 0), values[stack])
    t.pay(stack, bet, amount, "Bets")
    return amount


def at_stake(t: Table) -> int:
    """The pot, with the bets that have yet to go into it."""
    return t[POT] + sum(t[BET[seat]] for seat in t.seats())


def collect(t: Table) -> None:
    """End a round: give back what nobody matched, and put the rest in the pot."""
    values = t.values
    bets = [*map(values.get, BET_OF[: t.game.players], repeat(0))]
    matched = sorted(bets)[-2]
    for seat, bet in enumerate(bets):
        if bet > matched:
            t.pay(BET_OF[seat], CHIPS_OF[seat], bet - matched, "Bets")
            bet = matched
        if bet:
            values[_PAID_BY[seat]] += bet
            t.pay(BET_OF[seat], POT, bet)
    pay_uncontested(t)


def pots(t: Table) -> list[Pot]:
    """The main pot, then the side pots. With bets still in front of the players, it omits them."""
    paid = [t[each] for each in _PAID_BY[: t.game.players]]
    levels = sorted({paid[seat] for seat in t[LIVE]})
    found, below = [], sum(paid) - t[POT]  # The difference is the fees.
    for level in levels:
        upto = sum(paid) if level == levels[-1] else sum(min(each, level) for each in paid)
        found.append(Pot(upto - below, tuple(seat for seat in t[LIVE] if paid[seat] >= level)))
        below = upto
    return found


def pay_uncontested(t: Table) -> None:
    """Pay a side pot at once if only one player is left in it."""
    values = t.values
    if len(values[LIVE]) < 2:
        return
    live = sorted([values[_PAID_BY[seat]] for seat in values[LIVE]])
    if live[-1] == live[-2]:
        return
    top = pots(t)[-1]
    t.say(f"@{top.contestants[0]} took a side pot of {top.amount}, unopposed.")
    t.pay(POT, CHIPS[top.contestants[0]], top.amount, "Side pot")
    for seat in t.seats():
        t[PAID[seat]] = min(t[PAID[seat]], live[-2])


def take_out(t: Table, level: int) -> int:
    """Strike off the pots up to a level, for a winner who paid so much. Returns their chips."""
    for seat in t.seats():
        t[PAID[seat]] = max(0, t[PAID[seat]] - level)
    above = any(t[PAID[seat]] for seat in t[LIVE])
    return t[POT] - above * sum(t[PAID[seat]] for seat in t.seats())


def close_pots(t: Table) -> None:
    """Forget who paid what, once the pots are won."""
    t.values.update(dict.fromkeys(_PAID_BY[: t.game.players], 0))
