"""Games in which no card of a hand is on show: draw poker and its like."""

import random
from typing import Any

from brelan.analysis.drawing import discards
from brelan.analysis.endings import full_hands
from brelan.bots.poker.steady.chances import as_dealt, chance_of_winning, own_seat
from brelan.bots.poker.steady.stud import stud
from brelan.bots.poker.steady.wagers import wager
from brelan.bots.steady import register_steady
from brelan.games.poker.bedsprings import COLUMNS, TURNED, Bedsprings
from brelan.games.poker.best_flush import BestFlush
from brelan.games.poker.bet_or_drop import BetOrDrop
from brelan.games.poker.blind_and_straddle import BlindAndStraddle
from brelan.games.poker.blind_opening import BlindOpening
from brelan.games.poker.blind_stud import BlindStud
from brelan.games.poker.blind_tiger import BlindTiger
from brelan.games.poker.bobtail_opener import BobtailOpener
from brelan.games.poker.parts.blinds import BetBlind
from brelan.games.poker.parts.bobtails import bobtail
from brelan.games.poker.parts.draw import DREW, ChangeCards
from brelan.games.poker.straight_poker import StraightPoker
from brelan.kernel import HAND, View
from brelan.mechanics.dealing import THROWN
from brelan.mechanics.pots import LIVE

RESPECT = 0.9  # The betting is all there is to go on.
BLIND_BETS = 0.15  # They gain nothing, but a casual player enjoys one now and then.
BOBTAIL = 0.3  # It fills one time in five, and is paid well when it does.
FILLS = 8 / 47  # A four-straight's chance; a four-flush has one card more.


@register_steady(StraightPoker)
def closed_hand(view: View[Any], rng: random.Random) -> str:
    return wager(view, rng, chance_of_winning(view, rng, as_dealt(view.table)), RESPECT)


@register_steady(BlindStud)
def blind_stud(view: View[Any], rng: random.Random) -> str:
    return wager(view, rng, chance_of_winning(view, rng, full_hands(view.table)), RESPECT / 2)


@register_steady(Bedsprings)
def bedsprings(view: View[Bedsprings], rng: random.Random) -> str:
    sizes = as_dealt(view.table) | {TURNED[column]: 2 for column in COLUMNS}
    trials = 64 // len(view.table[LIVE])  # Each hand is read against five columns.
    return wager(view, rng, chance_of_winning(view, rng, sizes, trials), RESPECT / 2)


def change_cards(view: View[Any], ask: ChangeCards) -> str:
    t = view.table
    held, thrown = t[HAND[ask.seat]], t[THROWN[ask.seat]]
    for card in discards(view.game, held + thrown, ask.limit(t)):
        if card in held:
            return f"discard {view.game.pack.codes[card]}"
    return "draw" if thrown else "stand"


@register_steady(BetOrDrop, BlindAndStraddle, BlindOpening, BlindTiger, BobtailOpener)
def draw(view: View[Any], rng: random.Random) -> str:
    t, ask, seat = view.table, view.ask, own_seat(view)
    if isinstance(ask, BetBlind):
        return view.legal_moves()[0] if rng.random() < BLIND_BETS else "decline"
    if isinstance(ask, ChangeCards):
        return change_cards(view, ask)
    chance = chance_of_winning(view, rng, as_dealt(t))
    draws = [drew for rival in t[LIVE] if rival != seat and (drew := t[DREW[rival]]) is not None]
    if draws:
        # Those who stayed to draw hold more than random cards, and more still if they drew few.
        chance **= (5, 2.5, 2.2, 2, 1.3, 1.2)[min(draws)]
    elif bobtail(t[HAND[seat]]) and view.game.options.max_draw and type(view.game) is not BestFlush:
        return wager(view, rng, max(chance, BOBTAIL), RESPECT, FILLS)
    return wager(view, rng, chance, RESPECT)


@register_steady(BestFlush)
def best_flush(view: View[BestFlush], rng: random.Random) -> str:
    return stud(view, rng) if view.game.options.form == "stud" else draw(view, rng)
