"""Baccardo: price and back horses by the cards that may still be in the field."""

import random

from brelan.bots.banking.steady.stakes import amounts, bankroll, bid_or_sell
from brelan.bots.steady import register_steady
from brelan.games.banking.baccardo import RACE, Baccardo, Object
from brelan.games.banking.parts.book import (
    BOOK,
    ODDS,
    POOL,
    Back,
    FirmPrice,
    KeepBusiness,
    NameTipster,
    ShowHorse,
)
from brelan.games.banking.parts.exchange import EXCHANGED, Exchange, PutBack
from brelan.games.banking.parts.horses import BLUES, POLICEMAN, REDS, TIPSTER, other_colour
from brelan.kernel import HAND, STOCK, Table, View
from brelan.mechanics.auction import AcceptBid, Bid

_BOOKIES_SHARE = 0.85  # The fraction of the fair odds that the bookie offers.
_MIN_RETURN = 0.65  # Expected chips back per chip staked. Below 1, since a bet may win the pool.
_MOST_EXCHANGES = 5  # Cards a race. The missing colour may not be in the field at all.
_RACE_CARDS = 9  # Cards turned in a race, on average.


@register_steady(Baccardo)
def policy(view: View[Baccardo], rng: random.Random) -> str:
    t, ask, legal = view.table, view.ask, view.legal_moves()
    shares = _shares(view)
    match ask:
        case KeepBusiness():
            return "keep"
        case Exchange(seat):
            hand = t[HAND[seat]]
            no_horse = any(all(card not in colour for card in hand) for colour in (REDS, BLUES))
            may_try = t[EXCHANGED[seat]] < _MOST_EXCHANGES
            return "exchange" if no_horse and may_try and TIPSTER not in hand else "done"
        case PutBack(seat):
            return min(legal, key=lambda move: _keep_value(move.card, t[HAND[seat]], shares))
        case ShowHorse():
            shows = [m for m in legal if m.verb == "show"]
            return max(shows, key=lambda move: _win_chance(move.value, shares))
        case FirmPrice(punter=punter) if may_know_the_race(t, punter):
            return f"price {ODDS[0]}"
        case FirmPrice(cards=cards):
            fair = 1 / _win_chance(cards, shares) - 1
            target = fair * _BOOKIES_SHARE * rng.uniform(0.9, 1.1)
            return f"price {max((odds for odds in ODDS if odds <= target), default=ODDS[0])}"
        case Back(cards=cards, odds=odds):
            value = _win_chance(cards, shares) * (odds + 1)
            if value < _MIN_RETURN:
                return "decline"
            return amounts(view)[-1].near(bankroll(view) / 20 if value > 1.1 else 1)
        case NameTipster():
            return max(legal, key=lambda move: shares[move.value])
        case Object(seat):
            mine = [bet for bet in t[BOOK] if bet.seat == seat]
            unplaced = [bet for bet in mine if bet.horse not in t[RACE].placed]
            backed = any(bet.horse == t[RACE].placed[-1] for bet in mine)
            # An objection is upheld half the time, and then frees one place.
            gain = (
                sum(_win_chance(b.horse, shares) * b.odds * (b.win + b.place / 4) for b in unplaced)
                / 2
            )
            return "object" if not backed and gain > 2 else "pass"
    assert isinstance(ask, Bid | AcceptBid)
    if ask.lot.seller != t.dealer:
        return bid_or_sell(view, 2)  # The Tipster.
    placed = t[RACE].placed
    owing = any(bet.horse in placed for bet in t[BOOK]) and not t[RACE].welshed
    stakes = sum(bet.win + bet.place for bet in t[BOOK] if bet.seat != view.seat)
    return bid_or_sell(view, 0 if owing else (stakes * (1 + len(placed)) + t[POOL]) / 5 + 1)


def may_know_the_race(t: Table, punter: int) -> bool:
    """Whether exchanges may have brought a horse that he put under the field round to the top."""
    gone_under = sum(t[EXCHANGED[seat]] for seat in t.seats())
    return t[EXCHANGED[punter]] > 1 and gone_under + _RACE_CARDS > len(t[STOCK])


def _shares(view: View[Baccardo]) -> dict[int, float]:
    """For each coloured card, the chance that it is the first of its colour to be turned."""
    unseen, shares = view.out_of_sight(), dict[int, float]()
    if isinstance(view.ask, FirmPrice):
        unseen.subtract(view.ask.cards)
    for colour in (REDS, BLUES):
        left = sum(unseen[card] for card in colour) or 1
        shares |= {card: unseen[card] / left for card in colour}
    return shares


def _win_chance(cards: tuple[int, int], shares: dict[int, float]) -> float:
    """The chance that a horse wins, with the Tipster named as the likeliest card."""
    known = max(cards)
    other = max(shares[c] for c in other_colour(known)) if TIPSTER in cards else shares[min(cards)]
    return max(shares[known] * other, 1e-3)


def _keep_value(card: int, hand: bytes, shares: dict[int, float]) -> float:
    """A score for keeping a card, which falls with each other card held of its colour."""
    if card in (TIPSTER, POLICEMAN):
        return 2
    return shares[card] - sum(other not in other_colour(card) and other in shares for other in hand)
