"""How `steady` plays Bluff, the Brags and Bouillotte: with poker's reckoning."""

import random
from typing import Any

from brelan.bots.poker.steady.chances import as_dealt, chance_of_winning
from brelan.bots.poker.steady.closed import RESPECT, closed_hand
from brelan.bots.poker.steady.wagers import wager
from brelan.bots.steady import register_steady
from brelan.games.vying.american_brag import AmericanBrag
from brelan.games.vying.bluff import Bluff
from brelan.games.vying.bouillotte import Bouillotte
from brelan.games.vying.brag import Brag
from brelan.kernel import View
from brelan.mechanics.dealing import THROWN

register_steady(AmericanBrag, Bluff, Brag)(closed_hand)


@register_steady(Bouillotte)
def bouillotte(view: View[Any], rng: random.Random) -> str:
    t = view.table
    sizes = as_dealt(t) | {THROWN[seat]: len(t[THROWN[seat]]) for seat in t.seats()}
    return wager(view, rng, chance_of_winning(view, rng, sizes), RESPECT)
