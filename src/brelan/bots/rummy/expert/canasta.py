"""Bolivia and Brazilian Canasta: count the cards, and play for the escaleras and the bolivia."""

from collections.abc import Sequence
from functools import cached_property

from brelan.bots.advice import Advice
from brelan.bots.expert import register_expert
from brelan.bots.rummy.expert.base import RummyExpert, best_of, plainly, ranked
from brelan.bots.rummy.expert.canasta_plan import CountedPlan
from brelan.bots.rummy.rollout.canasta import SHORT, CanastaPlayout
from brelan.games.rummy.bolivia import Bolivia
from brelan.games.rummy.brazilian_canasta import BrazilianCanasta
from brelan.games.rummy.parts.canasta_melds import (
    BLACK_THREES,
    COMPLETE,
    WILD,
    is_complete,
    kind,
    takes,
    title,
)
from brelan.games.rummy.parts.canasta_turn import OPENED, Draw, Meld
from brelan.kernel import Move, count
from brelan.kernel.state import State

_LAST_TURNS, _BIG_PILE = 2, 4
_TRIAL_COSTS, _TURN_COSTS = 50, 11
_AIMS = {"sequence": "an escalera", "wild": "a bolivia", "group": "a canasta"}


@register_expert(Bolivia, BrazilianCanasta)
class CanastaExpert(RummyExpert[Bolivia]):
    close, sample_cost = 150, 170

    def reckon(self) -> Advice:
        self.plan = plan = CountedPlan(self.view)
        moves = self.view.legal_moves()
        if isinstance(self.view.ask, Draw):
            values = {move: plan.drawing(move) for move in moves}
            return ranked(values, _for_drawing(plan, best_of(values)))
        move = plan.melding(moves)
        reason = _for_melding(plan, move, moves)
        # A meld and a discard are not reckoned on one scale.
        if move.verb != "discard" or (self.also and self.also.verb != "discard"):
            return plainly(move, reason)
        return ranked({m: -plan.keeping(m.card) for m in self.moves("discard")}, reason)

    def is_in_doubt(self) -> bool:
        if not all(self.view.table[OPENED[side]] for side in range(self.game.sides)):
            return False
        unrated = self.also and all(each.move != self.also for each in self.reckoned.moves)
        return bool(unrated or self.short_list)

    def is_critical(self) -> bool:
        drawing = isinstance(self.view.ask, Draw)
        return self.plan.turns <= _LAST_TURNS or (drawing and len(self.plan.pile) >= _BIG_PILE)

    def alternatives(self, first: Move) -> Sequence[Move]:
        moves = [self.other_way, *super().alternatives(first)]
        if self.plan.risks_penalty(first) and self.plan.turns <= 2 * _LAST_TURNS:
            safe = [move for move in self.view.legal_moves() if not self.plan.risks_penalty(move)]
            moves.append(self.plan.melding(safe))
        return moves

    @cached_property
    def other_way(self) -> Move:
        """The move of a player who could go out now, and changes his mind about it."""
        if isinstance(self.view.ask, Meld) and self.plan.now.qualifies:
            playout = CanastaPlayout(self.view.table, None)
            if self.moves("go out") or playout.can_go_out(self.seat):
                return self.plan.otherwise().melding(self.view.legal_moves())
        return self.steady()

    def try_each(self, world: State[Bolivia], moves: Sequence[Move]) -> list[float]:
        self.plan.count.settle(world.table, self.rng)
        outcomes = []
        for move in moves:
            trial = world.copy()
            trial.apply(move)
            self.spent += _TRIAL_COSTS
            if isinstance(ask := trial.ask, Draw | Meld):
                staying = self.game.side(self.seat) if self._plan_for(move).stays else None
                playout = CanastaPlayout(trial.table, staying)
                playout.play(ask)
                self.spent += _TURN_COSTS * playout.turns
            outcomes.append(self.worth(trial.table))
        return outcomes

    def _plan_for(self, move: Move) -> CountedPlan:
        return self.plan.otherwise() if self.steady() != move == self.other_way else self.plan

    def second_thought(self, move: Move) -> str:
        plan, first = self._plan_for(move), self.steady()
        if isinstance(self.view.ask, Draw):
            return _for_drawing(plan, move)
        if plan.risks_penalty(first) and move.verb == "discard":
            return "It is too late to begin a short sequence: the penalty is likely to catch it."
        if move.verb == first.verb == "discard" and plan is self.plan:
            card = self.view.table.signs(first.card)
            return f"Against the hands that the others may hold, {card} is better kept."
        return _for_melding(plan, move, self.view.legal_moves())


def _for_melding(plan: CountedPlan, move: Move, moves: Sequence[Move]) -> str:
    if move.verb in ("meld", "add"):
        return _for_laying(plan, move)
    if move.verb == "stop":
        return "There is nothing more that is worth melding."
    if move.verb == "go out" or len(plan.now.hand) == 1:
        return "Going out scores 200, and the others lose what they still hold."
    return _for_discard(plan, move.card, plan.melding_waits(moves))


def _for_drawing(plan: CountedPlan, move: Move) -> str:
    pile = f"The pile of {count(len(plan.pile), 'card')}"
    if move.verb == "draw":
        return f"{pile} would do less for you than two cards from the stock."
    if move.verb == "stop":
        return f"{pile} would cost more in your hand than it could score now."
    onto, melds = move.value[1], plan.now.melds
    if onto < len(melds) and kind(melds[onto]) == "sequence":
        return f"The top card brings your sequence to {len(melds[onto]) + 1} cards of the seven."
    return f"{pile} is worth more to you than any other way to begin the turn."


def _for_laying(plan: CountedPlan, move: Move) -> str:
    cards, before = plan.laid(move)
    meld = before + cards
    if len(before) >= COMPLETE:
        return "Cards score on the table, and would count against you in your hand."
    if is_complete(meld):
        return f"It completes the {title(meld).lower()}, for a bonus of {plan.game.bonus(meld):,}."
    if plan.now.opening:
        return f"It goes towards the {plan.now.opening.minimum} that your side needs to open."
    short = count(COMPLETE - len(meld), "card")
    if plan.risks_penalty(move):
        return "The hope of an escalera is worth the risk of the penalty for a short sequence."
    if kind(meld) == "sequence" and len(meld) >= SHORT:
        return f"It leaves your side {short} short of an escalera."
    if plan.leaving:
        return "Your side may go out, and gains little by waiting, so lay down all that you can."
    if plan.hurry:
        return "The deal may end at any turn, and cards left in your hand count against you."
    return f"It leaves your side {short} short of {_AIMS[kind(meld)]}."


def _for_discard(plan: CountedPlan, card: int, waiting: bool) -> str:
    after = plan.t.left_of(plan.seat)
    if waiting:
        return "Do not go out yet: your side has more to gain from playing on than the others do."
    if card in BLACK_THREES:
        return f"A black three is of little use to you, and keeps @{after} from the pile."
    if card in WILD:
        return f"A wild card freezes the pile, and keeps @{after} from taking it now."
    risk = round(20 * plan.count.taking(after, card)) * 5
    if len(plan.pile) > 3 and risk <= 15:
        odds = f"about {risk}%" if risk else "very small"
        return f"The pile is worth having, and the chance of giving it to @{after} is {odds}."
    if any(takes(meld, card) for meld in plan.now.melds):
        return "It would fit a meld, but you must discard, and any other card would cost more."
    if card in plan.spare:
        return "No likely escalera needs it, and it is the card that you can best spare."
    return "It might help in an escalera, but any other discard would cost more."
