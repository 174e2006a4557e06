"""Random playouts of Betty Hutton beside PokerKit's seven-card stud, five players each."""

import random

from pokerkit import Automation, FixedLimitSevenCardStud
from ratio import brelan_playout, compare, finish

PLAYERS = 5
STUD = FixedLimitSevenCardStud(tuple(Automation), True, 1, 1, 2, 4)


def pokerkit_playout(rng: random.Random) -> int:
    """One deal, with everything but the players' decisions left to PokerKit."""
    state, decisions = STUD(200, PLAYERS), 0
    while state.status:
        if state.bring_in_status:
            moves = [state.post_bring_in]
        elif state.checking_or_calling_amount:
            moves = [state.fold, state.check_or_call]
        else:
            moves = [state.check_or_call]
        if state.can_complete_bet_or_raise_to():
            moves.append(state.complete_bet_or_raise_to)
        rng.choice(moves)()
        decisions += 1
    return decisions


if __name__ == "__main__":
    ours = brelan_playout("betty-hutton", PLAYERS)
    finish(compare("betty-hutton / PokerKit seven-card stud", ours, pokerkit_playout, 10))
