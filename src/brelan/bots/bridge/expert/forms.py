"""The four forms of bridge."""

from collections.abc import Hashable
from typing import Any

from brelan.bots.advice import Advice
from brelan.bots.bridge.bidding.reading import CALL_OF, turn_at
from brelan.bots.bridge.bidding.stakes import is_last_deal, prospects
from brelan.bots.bridge.bidding.two_handed import says_alone
from brelan.bots.bridge.expert.building import Building
from brelan.bots.bridge.expert.calls import Calling, ReadsAuction
from brelan.bots.bridge.expert.open_play import OpenPlay
from brelan.bots.expert import register_expert
from brelan.bots.tricks.expert.by_network import NetworkPlay
from brelan.bots.tricks.network import Network
from brelan.games.whist.auction_bridge import AuctionBridge
from brelan.games.whist.bridge_whist import BridgeWhist
from brelan.games.whist.build_up import BuildUp
from brelan.games.whist.contract_bridge import ContractBridge
from brelan.games.whist.parts.bridge import HONOURS, IN_PLAY
from brelan.games.whist.parts.contract import BOOK, CONTRACT, Contract, MakeCall
from brelan.kernel import HAND, Move, Table, View
from brelan.kernel.words import sentence_case


def _call(view: View[Any], move: Move) -> int | None:
    """The call that a move would be, if it is open to the seat on turn."""
    ask = view.ask
    if ask is None or view.table[IN_PLAY] or move not in CALL_OF:
        return None
    return CALL_OF[move] if move in (ask.moves(view.table) or ()) else None


def _sentence(says: str) -> str:
    """What a call does, with the call left out: "Raises", or "For penalties"."""
    return f"{sentence_case(says.removeprefix('is '))}."


def _contract(t: Table[Any]) -> Contract:
    contract = t[CONTRACT]
    assert contract is not None
    return contract


@register_expert(AuctionBridge, BridgeWhist, ContractBridge)
class BridgePlay(NetworkPlay[Any], ReadsAuction):
    def network(self, t: Table[Any]) -> Network:
        return "bridge"

    def maker(self, t: Table[Any]) -> int:
        return _contract(t).declarer

    def leader(self, t: Table[Any]) -> int:
        leader: int = self.game.leader(_contract(t))
        return leader

    def needed(self, t: Table[Any], number: int) -> int:
        needed = BOOK + _contract(t).level
        return 14 - needed if (number - self.maker(t)) % 2 else needed

    def sees(self, t: Table[Any], number: int) -> tuple[int, ...]:
        dummy = (self.maker(t) + 2) % 4
        return (self.maker(t) if number == dummy else dummy,)

    def stakes(self, t: Table[Any]) -> Hashable:
        honours = HONOURS[_contract(t).strain] if self.game.options.honours else b""
        return tuple(len(t[HAND[seat]].translate(None, honours)) for seat in range(4))

    def advise(self) -> Advice:
        if self.view.table[IN_PLAY]:
            return super().advise()
        return Calling(self.view, self.rng, self.effort, self.also).advise()

    @staticmethod
    def meaning(view: View[Any], move: Move) -> str:
        call = _call(view, move)
        return "" if call is None else _sentence(turn_at(view.table).says(call))

    def worth(self, t: Table[Any]) -> float:
        # A sample's rubber ends with the deal, and only Contract then pays for a game in hand.
        unpaid = not isinstance(self.game, ContractBridge) and not is_last_deal(self.view.table)
        return super().worth(t) + (prospects(t, self.seat % 2) if unpaid else 0)


@register_expert(BuildUp)
class BuildUpPlay(OpenPlay):
    def advise(self) -> Advice:
        if self.view.table[IN_PLAY]:
            return self.look_ahead()
        return Building(self.view, self.rng, self.effort, self.also).advise()

    @staticmethod
    def meaning(view: View[Any], move: Move) -> str:
        if not isinstance(view.ask, MakeCall) or (call := _call(view, move)) is None:
            return ""
        return _sentence(says_alone(view.table, view.ask.seat, call))
