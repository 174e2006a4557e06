"""From the table to the system and back. Only what everybody can see is read."""

from functools import lru_cache
from typing import Any

from brelan.bots.bridge.bidding.auction import DOUBLE, PASS, REDOUBLE, Auction, Terms
from brelan.bots.bridge.bidding.making import Making, making
from brelan.bots.bridge.bidding.system import Turn
from brelan.games.whist.bridge_whist import BridgeWhist
from brelan.games.whist.contract_bridge import ContractBridge
from brelan.games.whist.parts.contract import BIDS, Contract
from brelan.games.whist.parts.contract_scores import GAME, trick_score
from brelan.games.whist.parts.rubber import part_score
from brelan.kernel import Move, Table, View
from brelan.kernel.cards import SUIT_LETTERS, SUIT_NAMES
from brelan.mechanics.calls import CALLS

_BY_VERB = {"pass": PASS, "leave": PASS, "double": DOUBLE, "redouble": REDOUBLE}
CALL_OF = {
    **{f"bid {n}{(*SUIT_LETTERS, 'NT')[strain]}": call for call, (n, strain) in enumerate(BIDS)},
    **{f"name {word}": strain for strain, word in enumerate((*SUIT_NAMES, "NT"))},
    **_BY_VERB,
}
"""By a move's text."""
AT_AUCTION_BRIDGE = Terms(game=((1,) * 5,) * 2, cheap=True)


def move_for(view: View[Any], call: int) -> Move:
    return next(move for move in view.legal_moves() if CALL_OF[move] == call)


def calls_of(t: Table[Any]) -> tuple[tuple[int, int], ...]:
    return tuple([(seat, _BY_VERB.get(call.verb, call.number)) for seat, call in t[CALLS]])


@lru_cache(maxsize=32)
def _game_levels(part: int) -> tuple[int, ...]:
    return tuple(
        next(level for level in range(1, 6) if part + trick_score(Contract(level, s, 0)) >= GAME)
        for s in range(5)
    )


def terms_of(t: Table[Any]) -> Terms:
    game = t.game
    if isinstance(game, BridgeWhist):
        return Terms(trick_limit=game.options.trick_limit)
    if not isinstance(game, ContractBridge):
        return AT_AUCTION_BRIDGE
    vulnerable = tuple(game.vulnerable(t, side) for side in (0, 1))
    return Terms(vulnerable, tuple(_game_levels(part_score(t, side)) for side in (0, 1)))


def turn_at(t: Table[Any]) -> Turn:
    """The auction at a table of four, as far as it has gone."""
    return _turn(terms_of(t), t.dealer, tuple([call for _, call in calls_of(t)]))


@lru_cache(maxsize=64)  # A turn's rules take about 100 kB.
def _turn(terms: Terms, dealer: int, calls: tuple[int, ...]) -> Turn:
    if not calls:
        whist = terms.trick_limit > 0
        return Turn(Making(terms, dealer), making) if whist else Turn(Auction(terms, dealer))
    return _turn(terms, dealer, calls[:-1]).after(calls[-1])  # No auction has over 319 calls.
