"""Bolivia and Brazilian Canasta: count the cards, and play for the escaleras and the bolivia."""

from brelan.bots.advice import Advice
from brelan.bots.expertise import expert_in
from brelan.bots.expertise.rummy._advice import best_of, plainly, ranked
from brelan.bots.expertise.rummy._canasta_plan import CountedPlan
from brelan.bots.search import Expertise
from brelan.games.rummy._canasta_melds import (
    BLACK_THREES,
    COMPLETE,
    WILD,
    is_complete,
    kind,
    takes,
    title,
)
from brelan.games.rummy._canasta_turn import Draw, added
from brelan.games.rummy.bolivia import Bolivia
from brelan.kernel import Move, count

_AIMS = {"sequence": "an escalera", "wild": "a bolivia", "group": "a canasta"}


@expert_in(Bolivia)
class CanastaExpert(Expertise[Bolivia]):
    def advise(self) -> Advice:
        plan, moves = CountedPlan(self.view), self.view.legal_moves()
        if isinstance(self.view.ask, Draw):
            values = {move: plan.drawing(move) for move in moves}
            return ranked(values, _for_drawing(plan, best_of(values)))
        move = plan.melding(moves)
        if move.verb in ("meld", "add"):
            return plainly(move, _for_laying(plan, move))
        if move.verb == "stop":
            return plainly(move, "There is nothing more that is worth melding.")
        if move.verb == "go out" or len(plan.now.hand) == 1:
            return plainly(move, "Going out scores 200, and the others lose what they still hold.")
        reason = _for_discard(plan, move.card, plan.melding_waits(moves))
        if self.also and self.also.verb != "discard":
            return plainly(move, reason)  # A meld and a discard are not on one scale.
        return ranked({m: -plan.keeping(m.card) for m in moves if m.verb == "discard"}, reason)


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
    cards, onto = (move.value, None) if move.verb == "meld" else added(move)
    before = b"" if onto is None else plan.now.melds[onto]
    meld = before + cards
    if len(before) >= COMPLETE:
        return "Cards score on the table, and would count against you in your hand."
    if is_complete(meld):
        return f"It completes the {title(meld).lower()}, for a bonus of {plan.game.bonus(meld):,}."
    if plan.now.opening:
        return f"It goes towards the {plan.now.opening.minimum} that your side needs to open."
    if plan.leaving:
        return "Your side may go out, and gains little by waiting, so lay down all that you can."
    if plan.hurry:
        return "The deal may end at any turn, and cards left in your hand count against you."
    short = count(COMPLETE - len(meld), "card")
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
    if len(plan.pile) > 3 and risk < 50:
        odds = f"about {risk}%" if risk else "very small"
        return f"The pile is worth having, and the chance of giving it to @{after} is {odds}."
    if any(takes(meld, card) for meld in plan.now.melds):
        return "It would fit a meld, but you must discard, and any other card would cost more."
    if card in plan.spare:
        return "No likely escalera needs it, and it is the card that you can best spare."
    return "It might help in an escalera, but any other discard would cost more."
