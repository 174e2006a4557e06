"""Baccarat with a player as banker: draw as the solved game does, and stake where the edge is."""

from functools import partial
from typing import Any

from brelan.bots.advice import Advice
from brelan.bots.banking.expert import coups
from brelan.bots.banking.expert.ratings import Reckoner, best, percent, rated, unrated, up_to
from brelan.bots.banking.steady.baccarat import banker_has_blundered, spots_to_back
from brelan.bots.banking.steady.stakes import purse
from brelan.bots.expert import register_expert
from brelan.games.banking.baccara import Baccara
from brelan.games.banking.baccarat_banque import BaccaratBanque
from brelan.games.banking.chemin_de_fer import CheminDeFer
from brelan.games.banking.parts.baccarat import DOWN, NATURAL, THIRD, ThirdCard, point
from brelan.games.banking.parts.bank import BANK, STAKE, STANDING, PlayersBank
from brelan.games.banking.parts.two_tables import CHEVAL, LEFT, RIGHT
from brelan.kernel import Move

_UNIT = "chips from this coup, against best play from a full shoe"
# Shares of the purse. The edge is about one in a hundred, which is not worth being broken for.
_BANK, _MOST_BID, _MOST_BANK, _MOST_STAKE = 0.25, 0.4, 0.5, 0.1
_FLUTTER = 0.04  # It has sat down to play, and a bank that nobody stakes against is no game.


class _Baccarat(Reckoner[PlayersBank[Any]]):
    def punter(self, hand: int) -> tuple[float, float, float]:
        """The chance that he should draw, then what standing and drawing are worth."""
        raise NotImplementedError

    def banker(self, hand: int) -> tuple[float, float, float]:
        raise NotImplementedError

    def staking(self, move: Move) -> float:
        """What the seat's stakes are worth after a move."""
        raise NotImplementedError

    @property
    def bankers_edge(self) -> float:
        raise NotImplementedError

    def advise(self) -> Advice:
        verbs = {move.verb for move in self.view.legal_moves()}
        if isinstance(ask := self.view.ask, ThirdCard):
            return self.third_card(ask.hand)
        return self.stake() if verbs & {"stake", "banco"} else self.bank(verbs)

    def pips(self, hand: int) -> coups.Hand:
        low, high = sorted(point((card,)) for card in self.view.table[DOWN[hand]])
        return low, high

    def sight(self, hand: int) -> str:
        t = self.view.table
        if t[THIRD[hand]]:
            return str(point(t[THIRD[hand]]))
        return coups.NATURAL if t[NATURAL[hand]] else coups.STOOD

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
        legal, most = self.view.legal_moves(), max(2.0, purse(self.view) * _MOST_STAKE)
        least = min((move.amount for move in legal if move.verb == "stake"), default=0)
        modest = [move for move in legal if move.amount <= max(most, least)]
        flutters = [spot.near(purse(self.view) * _FLUTTER) for spot in spots_to_back(self.view)]
        values = {move: self.staking(move) for move in self.with_also(modest + flutters)}
        move = best({move: values[move] for move in modest})
        edge = f"A good banker has an edge of about {percent(self.bankers_edge)}"
        if move.verb == "stake" and "pass" in legal:
            reason = "The banker must draw against the heavier hand, which favours the lighter."
        elif flutters:
            move = max(flutters, key=values.__getitem__)
            reason = f"{edge}, so stake only a little."
        else:
            reason = f"{edge}, so banco only risks more at the same odds."
        return rated(move, values, reason, _UNIT)

    def bank(self, verbs: set[str]) -> Advice:
        """Unrated, since a bank's worth rests on what the punters will stake."""
        t, chips = self.view.table, purse(self.view)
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
class OneHand(_Baccarat):
    @property
    def solved(self) -> dict[str, Any]:
        return coups.chemin_de_fer(self.game.options.packs)

    @property
    def bankers_edge(self) -> float:
        return -float(self.solved["value"])

    def staking(self, move: Move) -> float:
        return -self.bankers_edge * (self.view.table[BANK] if move == "banco" else move.amount)

    def on_five(self, hand: coups.Hand) -> float:
        return float(self.solved["player"][coups.name(hand)])

    def punter(self, hand: int) -> tuple[float, float, float]:
        mine, packs, policy = self.pips(hand), self.game.options.packs, self.solved["banker"]
        standing = drawing = live = 0.0
        for banks, chance in coups.hands(packs, mine).items():
            if (made := sum(banks) % 10) > 7:
                continue
            draws, cards = policy[coups.name(banks)], coups.shoe(packs, (*mine, *banks))
            live += chance
            standing += chance * coups.punters_gain(5, made, float(draws[coups.STOOD]), cards)
            for third in range(10):
                rest = coups.shoe(packs, (*mine, *banks, third))
                gain = coups.punters_gain((5 + third) % 10, made, float(draws[str(third)]), rest)
                drawing += chance * cards[third] * gain
        stake = self.view.table[STAKE[self.seat][hand]]
        return self.on_five(mine), stake * standing / live, stake * drawing / live

    def banker(self, hand: int) -> tuple[float, float, float]:
        mine, packs, sight = self.pips(hand), self.game.options.packs, self.sight(0)
        out = (*mine, int(sight)) if sight.isdigit() else mine
        points = coups.punters_points(sight, self.on_five, packs, out)
        gains = coups.bankers_gains(points, sight, sum(mine) % 10, coups.shoe(packs, out))
        scale = self.game.riding_on(self.view.table, 0) / sum(points)
        draws = float(self.solved["banker"][coups.name(mine)][sight])
        return draws, scale * gains[0], scale * gains[1]


@register_expert(Baccara, BaccaratBanque)
class TwoHands(_Baccarat):
    """A stake on the line is reckoned as half on each hand, which only a tie tells from a whole."""

    @property
    def bankers_edge(self) -> float:
        return -coups.edge(0.5)

    def riding(self) -> list[float]:
        return [self.game.riding_on(self.view.table, hand) for hand in (RIGHT, LEFT)]

    def mine(self) -> list[float]:
        t, stakes = self.view.table, STAKE[self.seat]
        return [t[stakes[hand]] + t[stakes[CHEVAL]] / 2 for hand in (RIGHT, LEFT)]

    def staking(self, move: Move) -> float:
        if move == "banco":
            return -self.bankers_edge * self.view.table[BANK]
        more = [move.amount * {hand: 1, CHEVAL: 0.5}.get(move.value, 0) for hand in (RIGHT, LEFT)]
        riding = [a + b for a, b in zip(self.riding(), more, strict=True)]
        if not sum(riding):
            return 0.0
        edges = [coups.edge(round(chips / sum(riding), 2)) for chips in riding]
        return sum((a + b) * edge for a, b, edge in zip(self.mine(), more, edges, strict=True))

    def punter(self, hand: int) -> tuple[float, float, float]:
        riding, made = self.riding(), sum(self.pips(hand)) % 10
        share, cards = riding[hand] / sum(riding), coups.shoe(None)
        others = coups.sights(coups.banque_punter(1 - share, right=hand != RIGHT))
        chances = {sight: sum(points) for sight, points in others.items()}
        totals = [25, *[16] * 7]  # The ways to each of the banker's points that is no natural.

        def gain(his: int, sight: str) -> float:
            worth = 0.0
            for banks, ways in enumerate(totals):
                policy = partial(coups.banque_banker, riding[RIGHT] / sum(riding), banks)
                draws = sum(
                    chance * (policy(sight, other) if hand == RIGHT else policy(other, sight))
                    for other, chance in chances.items()
                )
                worth += ways * coups.punters_gain(his, banks, draws, cards)
            return worth / sum(totals)

        standing, stake = gain(made, coups.STOOD), self.mine()[hand]
        drawing = sum(cards[third] * gain((made + third) % 10, str(third)) for third in range(10))
        draws = coups.banque_punter(share, right=hand == RIGHT) if made == 5 else 0
        return _chance(draws, standing, drawing), stake * standing, stake * drawing

    def banker(self, hand: int) -> tuple[float, float, float]:
        riding, made = self.riding(), sum(self.pips(hand)) % 10
        seen, standing, drawing = [self.sight(RIGHT), self.sight(LEFT)], 0.0, 0.0
        for other, (chips, sight) in enumerate(zip(riding, seen, strict=True)):
            on_five = coups.banque_punter(chips / sum(riding), right=other == RIGHT)
            points = coups.sights(on_five)[sight]
            gains = coups.bankers_gains(points, sight, made, coups.shoe(None))
            standing += chips * gains[0] / sum(points)
            drawing += chips * gains[1] / sum(points)
        draws = coups.banque_banker(riding[RIGHT] / sum(riding), made, *seen)
        return _chance(draws, standing, drawing), standing, drawing


def _chance(solved: float, standing: float, drawing: float) -> float:
    """The solution is for the nearest tenth, so a plain choice goes by the stakes as they are."""
    return solved if 0 < solved < 1 else float(drawing > standing)
