"""Basset: what a couch is worth on each rank, with the best choice at every later win."""

from functools import lru_cache
from math import comb

from brelan.bots.advice import Advice
from brelan.bots.banking.expert.ratings import Reckoner, best, outlook, rated, up_to
from brelan.bots.banking.steady.stakes import purse
from brelan.bots.expert import register_expert
from brelan.games.banking.basset import LAST_CARD, LAST_WIN, Basset
from brelan.games.banking.parts.couches import (
    BOOK,
    COUCH,
    LADDERS,
    STAKE,
    BassetOptions,
    PayOrRide,
    cards_left,
    spot_name,
    turned,
)
from brelan.kernel import Move, count

_MOST_STAKE, _MOST_OUT = 0.1, 0.5  # Of all his chips: on one rank, and on the table.


@lru_cache(maxsize=50_000)
def couch_worth(options: BassetOptions, gone: int, left: int, wins: int, fasse: int = 0) -> float:
    """The mean winnings of a stake of one, on a rank with `left` cards to come after `gone`."""
    held, worth = (0, *LADDERS[options.ladder])[wins], 0.0
    for number in range(gone + 1, LAST_CARD + 1):
        chance = comb(LAST_CARD - number, left - 1) / comb(LAST_CARD - gone, left)
        if not chance:
            break
        if number % 2:
            worth -= chance * (float(options.fasse_share) if number == fasse else 1)
        elif number == LAST_CARD or number < fasse:
            worth += chance * held
        else:
            worth += chance * _having_won(options, number, left - 1, wins + 1)
    return worth


def _having_won(options: BassetOptions, gone: int, left: int, wins: int) -> float:
    """Which other ranks will be open is not known, so a paroli that must move finds a last card."""
    ladder, left = LADDERS[options.ladder], left or int(options.move_paroli)
    if gone >= LAST_WIN or wins == len(ladder) or not left:
        return ladder[wins - 1]
    return max(ladder[wins - 1], couch_worth(options, gone, left, wins))


@register_expert(Basset)
class Couches(Reckoner[Basset]):
    def advise(self) -> Advice:
        ask = self.view.ask
        return self.pay_or_ride(ask.on) if isinstance(ask, PayOrRide) else self.lay()

    def lay(self) -> Advice:
        t, legal, options = self.view.table, self.view.legal_moves(), self.game.options
        gone, left = len(turned(t)), cards_left(t)
        couches = [move for move in legal if move.verb == "couch"]
        edges = {
            on: couch_worth(options, gone, left[on], 0, gone + 2 if gone else 1)
            for on in {move.value for move in couches}
        }
        on = max(sorted(edges), key=lambda on: (edges[on], self.rng.random()))
        out = sum(t[STAKE[self.seat][each]] for each in BOOK)
        chips, name, edge = purse(self.view) + out, spot_name(on).lower(), edges[on]
        move = up_to(chips * _MOST_STAKE * (edge > 0), (m for m in couches if m.value == on))
        if edge > 0 and (not out or out + move.amount <= chips * _MOST_OUT):
            reason = f"A couch on {name} {outlook(edge)} in the long run, if you ride it well."
        elif edge > 0:
            move, reason = self.named("done"), "Couches pay here, but you have enough at risk."
        elif not (gone or out):  # It has sat down to play, so it lays one.
            reason = f"Any couch {outlook(edge)} in the long run, so lay the least."
        else:
            move = self.named("watch" if "watch" in legal and gone else "done")
            reason = f"Even the best new couch, on {name}, {outlook(edge)} in the long run."
        shown = [move, *(m for m in legal if m.amount in (0, move.amount or self.game.least_stake))]
        values = {m: m.amount * edges.get(m.value, 0.0) for m in self.with_also(shown)}
        return rated(move, values, reason, "chips from this couch")

    def pay_or_ride(self, on: int) -> Advice:
        t, options = self.view.table, self.game.options
        gone, left = len(turned(t)), cards_left(t)
        staked, wins = t[STAKE[self.seat][on]], t[COUCH[self.seat][on]].wins
        take = options.winnings(staked, wins)

        def worth(move: Move) -> float:
            if move.verb == "paroli":
                return staked * couch_worth(options, gone, left[move.value], wins)
            return take + (move.amount and move.amount * couch_worth(options, gone, left[on], 0))

        most = (purse(self.view) + staked + take) * _MOST_STAKE
        modest = [move for move in self.view.legal_moves() if move.amount <= most]
        values = {move: worth(move) for move in self.with_also(modest)}
        move = best({move: values[move] for move in modest})
        if move == "pay":
            ride = max(worth(other) for other in self.view.legal_moves() if other != "pay")
            reason = f"You can take {count(take, 'chip')} now, and going on averages {ride:.1f}."
        else:
            reason = f"This averages {values[move]:.1f} chips, against {take} for stopping now."
        return rated(move, values, reason, "chips from this couch")
