"""Baccarat with a player as banker: draws by the mixed equilibrium, stakes by expected value."""

from functools import partial
from typing import Any

from brelan.bots.advice import Advice
from brelan.bots.banking.expert import equilibrium
from brelan.bots.banking.expert.ratings import AnalyticExpert, best, rated, unrated, up_to
from brelan.bots.banking.reasons import percent
from brelan.bots.banking.steady.baccarat import TWO_CARD_WAYS, banker_has_blundered, spots_to_back
from brelan.bots.banking.steady.stakes import bankroll
from brelan.bots.expert import register_expert
from brelan.games.banking.baccara import Baccara
from brelan.games.banking.baccarat_banque import BaccaratBanque
from brelan.games.banking.chemin_de_fer import CheminDeFer
from brelan.games.banking.parts.baccarat import DOWN, NATURAL, THIRD, ThirdCard, point
from brelan.games.banking.parts.bank import BANK, STAKE, STANDING, PlayersBank
from brelan.games.banking.parts.two_tables import CHEVAL, LEFT, RIGHT
from brelan.kernel import Move

_UNIT = "chips from this coup, against best play from a full shoe"
# Fractions of the bankroll. They are small because an edge of about 1% does not justify ruin.
_BANK, _MOST_BID, _MOST_BANK, _MOST_STAKE = 0.25, 0.4, 0.5, 0.1
_TOKEN_STAKE = 0.04  # Of the bankroll, staked at a loss so that the bank has an opponent.


class _BaccaratExpert(AnalyticExpert[PlayersBank[Any]]):
    def punter(self, hand: int) -> tuple[float, float, float]:
        """The chance of drawing, then the expected chips from standing and from drawing."""
        raise NotImplementedError

    def banker(self, hand: int) -> tuple[float, float, float]:
        raise NotImplementedError

    def stake_ev(self, move: Move) -> float:
        """The expected gain on the seat's stakes after a move."""
        raise NotImplementedError

    @property
    def bankers_edge(self) -> float:
        raise NotImplementedError

    def advise(self) -> Advice:
        verbs = {move.verb for move in self.view.legal_moves()}
        if isinstance(ask := self.view.ask, ThirdCard):
            return self.third_card(ask.hand)
        return self.stake() if verbs & {"stake", "banco"} else self.bank(verbs)

    def pips(self, hand: int) -> equilibrium.Hand:
        low, high = sorted(point((card,)) for card in self.view.table[DOWN[hand]])
        return low, high

    def signal(self, hand: int) -> str:
        t = self.view.table
        if t[THIRD[hand]]:
            return str(point(t[THIRD[hand]]))
        return equilibrium.NATURAL if t[NATURAL[hand]] else equilibrium.STOOD

    def third_card(self, hand: int) -> Advice:
        t, made = self.view.table, sum(self.pips(hand)) % 10
        is_banker = self.seat == t.dealer
        draws, standing, drawing = self.banker(hand) if is_banker else self.punter(hand)
        move = self.named("draw" if self.rng.random() < draws else "stand")
        if 0 < draws < 1:
            reason = (
                f"There is next to nothing in it, so draw {draws:.0%} of the time, by lot, and "
                "nobody can read you."
            )
        elif is_banker:
            thirds = b"".join(t[THIRD[other]] for other in range(hand))
            seen = f"having given {t.signs(thirds)}" if thirds else "with no card drawn against you"
            reason = f"On {made}, {seen}, the solved game has the banker {move}."
        else:
            cards = t.signs(t[DOWN[hand]])
            reason = f"On {made} made of {cards}, the solved game has the punter {move}."
        values = {self.named("stand"): standing, self.named("draw"): drawing}
        return rated(move, values, reason, _UNIT)

    def stake(self) -> Advice:
        if banker_has_blundered(self.view) and (move := self.steady()) != "pass":
            return unrated(move, "This banker has been seen to misplay, so the edge may be yours.")
        legal, most = self.view.legal_moves(), max(2.0, bankroll(self.view) * _MOST_STAKE)
        least = min((move.amount for move in legal if move.verb == "stake"), default=0)
        modest = [move for move in legal if move.amount <= max(most, least)]
        tokens = [
            spot.near(bankroll(self.view) * _TOKEN_STAKE) for spot in spots_to_back(self.view)
        ]
        values = {move: self.stake_ev(move) for move in self.to_rate(modest + tokens)}
        move = best({move: values[move] for move in modest})
        edge = f"A good banker has an edge of about {percent(self.bankers_edge)}"
        if move.verb == "stake" and "pass" in legal:
            reason = "The banker must draw against the heavier hand, which favours the lighter."
        elif tokens:
            move = max(tokens, key=values.__getitem__)
            reason = f"{edge}, so stake only a little."
        else:
            reason = f"{edge}, so banco only risks more at the same odds."
        return rated(move, values, reason, _UNIT)

    def bank(self, verbs: set[str]) -> Advice:
        """Unrated, since a bank's value depends on what the punters will stake."""
        t, chips = self.view.table, bankroll(self.view)
        edge = f"The bank has an edge of about {percent(self.bankers_edge)}"
        if "keep" in verbs:
            if t[STANDING] <= chips * _MOST_BANK:
                return unrated(self.named("keep"), f"{edge}, so keep it while you can afford to.")
            return unrated(self.named("retire"), f"{edge}, too little to risk half your chips on.")
        if "bank" in verbs:
            bank = up_to(chips * _BANK, self.view.legal_moves())
            return unrated(bank, f"{edge}, so put up a sum you can lose twice.")
        if (move := self.bid(chips * _MOST_BID)) == "pass":
            return unrated(move, f"{edge}, too little to risk so much on.")
        return unrated(move, f"{edge}, and a bid costs nothing but the risk.")


@register_expert(CheminDeFer)
class CheminDeFerExpert(_BaccaratExpert):
    @property
    def solved(self) -> dict[str, Any]:
        return equilibrium.chemin_de_fer(self.game.options.packs)

    @property
    def bankers_edge(self) -> float:
        return -float(self.solved["value"])

    def stake_ev(self, move: Move) -> float:
        return -self.bankers_edge * (self.view.table[BANK] if move == "banco" else move.amount)

    def on_five(self, hand: equilibrium.Hand) -> float:
        return float(self.solved["player"][equilibrium.name(hand)])

    def punter(self, hand: int) -> tuple[float, float, float]:
        mine, packs, policy = self.pips(hand), self.game.options.packs, self.solved["banker"]
        standing = drawing = live = 0.0
        for banks, chance in equilibrium.hands(packs, mine).items():
            if (made := sum(banks) % 10) > 7:
                continue
            draws, cards = policy[equilibrium.name(banks)], equilibrium.shoe(packs, (*mine, *banks))
            live += chance
            standing += chance * equilibrium.punters_gain(
                5, made, float(draws[equilibrium.STOOD]), cards
            )
            for third in range(10):
                rest = equilibrium.shoe(packs, (*mine, *banks, third))
                gain = equilibrium.punters_gain(
                    (5 + third) % 10, made, float(draws[str(third)]), rest
                )
                drawing += chance * cards[third] * gain
        stake = self.view.table[STAKE[self.seat][hand]]
        return self.on_five(mine), stake * standing / live, stake * drawing / live

    def banker(self, hand: int) -> tuple[float, float, float]:
        mine, packs, signal = self.pips(hand), self.game.options.packs, self.signal(0)
        out = (*mine, int(signal)) if signal.isdigit() else mine
        points = equilibrium.punters_points(signal, self.on_five, packs, out)
        gains = equilibrium.bankers_gains(
            points, signal, sum(mine) % 10, equilibrium.shoe(packs, out)
        )
        scale = self.game.riding_on(self.view.table, 0) / sum(points)
        draws = float(self.solved["banker"][equilibrium.name(mine)][signal])
        return draws, scale * gains[0], scale * gains[1]


@register_expert(Baccara, BaccaratBanque)
class TwoTablesExpert(_BaccaratExpert):
    """A stake on the line counts as half on each hand, which is exact except after a tie."""

    @property
    def bankers_edge(self) -> float:
        return -equilibrium.edge(0.5)

    def riding(self) -> list[float]:
        return [self.game.riding_on(self.view.table, hand) for hand in (RIGHT, LEFT)]

    def mine(self) -> list[float]:
        t, stakes = self.view.table, STAKE[self.seat]
        return [t[stakes[hand]] + t[stakes[CHEVAL]] / 2 for hand in (RIGHT, LEFT)]

    def stake_ev(self, move: Move) -> float:
        if move == "banco":
            return -self.bankers_edge * self.view.table[BANK]
        more = [move.amount * {hand: 1, CHEVAL: 0.5}.get(move.value, 0) for hand in (RIGHT, LEFT)]
        riding = [a + b for a, b in zip(self.riding(), more, strict=True)]
        if not sum(riding):
            return 0.0
        edges = [equilibrium.edge(round(chips / sum(riding), 2)) for chips in riding]
        return sum((a + b) * edge for a, b, edge in zip(self.mine(), more, edges, strict=True))

    def punter(self, hand: int) -> tuple[float, float, float]:
        riding, made = self.riding(), sum(self.pips(hand)) % 10
        share, cards = riding[hand] / sum(riding), equilibrium.shoe(None)
        others = equilibrium.signals(equilibrium.banque_punter(1 - share, right=hand != RIGHT))
        chances = {signal: sum(points) for signal, points in others.items()}

        def gain(his: int, signal: str) -> float:
            ev = 0.0
            for banks, ways in TWO_CARD_WAYS.items():
                policy = partial(equilibrium.banque_banker, riding[RIGHT] / sum(riding), banks)
                draws = sum(
                    chance * (policy(signal, other) if hand == RIGHT else policy(other, signal))
                    for other, chance in chances.items()
                )
                ev += ways * equilibrium.punters_gain(his, banks, draws, cards)
            return ev / sum(TWO_CARD_WAYS.values())

        standing, stake = gain(made, equilibrium.STOOD), self.mine()[hand]
        drawing = sum(cards[third] * gain((made + third) % 10, str(third)) for third in range(10))
        draws = equilibrium.banque_punter(share, right=hand == RIGHT) if made == 5 else 0
        return _draw_chance(draws, standing, drawing), stake * standing, stake * drawing

    def banker(self, hand: int) -> tuple[float, float, float]:
        riding, made = self.riding(), sum(self.pips(hand)) % 10
        seen, standing, drawing = [self.signal(RIGHT), self.signal(LEFT)], 0.0, 0.0
        for other, (chips, signal) in enumerate(zip(riding, seen, strict=True)):
            on_five = equilibrium.banque_punter(chips / sum(riding), right=other == RIGHT)
            points = equilibrium.signals(on_five)[signal]
            gains = equilibrium.bankers_gains(points, signal, made, equilibrium.shoe(None))
            standing += chips * gains[0] / sum(points)
            drawing += chips * gains[1] / sum(points)
        draws = equilibrium.banque_banker(riding[RIGHT] / sum(riding), made, *seen)
        return _draw_chance(draws, standing, drawing), standing, drawing


def _draw_chance(solved: float, standing: float, drawing: float) -> float:
    """Mix as solved. The solution rounds the stakes, so make a pure choice by the actual ones."""
    return solved if 0 < solved < 1 else float(drawing > standing)
