"""Why a move at Boodle is good, in words for the coach."""

from brelan.games.parlour.boodle import BOODLE, DEAD, PLAYED, RUN, RUN_PRIZE, Boodle
from brelan.kernel import Cards, Move, View, count
from brelan.kernel.cards import ACE, SUIT_NAMES, rank, suit
from brelan.kernel.events import Moved


def why_spare(view: View[Boodle], hand: Cards, move: Move) -> str:
    """For taking, keeping or bidding for the spare hand."""
    mine = sum(view.table[BOODLE[card]] for card in hand)
    held = f"boodle cards worth {count(mine, 'chip')}" if mine else "no boodle card"
    then = {
        "swap": "and the spare is likely to do better",
        "keep": "and the spare is not likely to do better",
        "bid": f"and the spare is likely to gain you more than {count(move.amount, 'chip')}",
        "pass": "and the spare is not worth its price to you",
    }
    return f"You hold {held}, {then[move.verb]}."


def _reach(view: View[Boodle], lead: int) -> range:
    """The longest run that a lead may bring, given the cards known to be played or dead."""
    t = view.table
    gone = {*t[PLAYED], *t[RUN]}
    for event in view.deal_events():
        if isinstance(event, Moved) and event.target is DEAD:
            gone.update(event.cards)
    ace = lead + ACE - rank(lead)
    return range(lead, min(gone & {*range(lead, ace + 1)}, default=ace + 1))


def why_lead(view: View[Boodle], hand: Cards, lead: int) -> str:
    t, run = view.table, _reach(view, lead)
    a_run = f"A run in {SUIT_NAMES[suit(lead)]}"
    ours = [card for card in run if card in hand]
    sheds = next(n for n in range(1, 14) if lead + n not in hand)
    prizes = [(c, t.signs(c), t[BOODLE[c]]) for c in ours]
    prizes += [
        (c, view.game.layout[RUN_PRIZE], t[RUN_PRIZE])
        for c in ours
        if rank(c) == view.game.run_top and c - 1 in ours and c - 2 in ours
    ]
    if won := min((prize for prize in prizes if prize[2]), default=None):
        card, name, chips = won
        if card < lead + sheds:
            return f"It takes the {count(chips, 'chip')} on {name} at once."
        return f"{a_run} may reach your {name}, for {count(chips, 'chip')}."
    if sheds > 1:
        return f"It sheds {sheds} of your cards in a row."
    if len(run) == 1:
        return "Nobody can follow it, so the run stops with you."
    if run[-1] in hand:
        return f"{a_run} may reach your {t.signs(run[-1])}, and stop with you."
    if ours[1:]:
        return f"{a_run} may let you shed {t.signs(ours[1:])} as well."
    if not any(t[BOODLE[card]] for card in run):
        return "It cannot bring anyone else to a boodle card."
    return ""
