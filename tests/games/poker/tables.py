"""Setting up and playing out deals of poker and its kin."""

import brelan
from brelan.kernel import CHIPS
from brelan.kernel.cards import parse
from brelan.kernel.events import Said
from tests.support import dealt

BETS = {"check", "bet", "call", "raise to", "fold"}
DRAWS = BETS | {"discard", "draw", "stand"}


def one_deal(name, *hands, then="", stacks=None, **options):
    """A match of one deal. Each hand is written in the order dealt; brackets are only for show."""
    hands = [hand.replace("[", "").replace("]", "") for hand in hands]
    return unequal(name, len(hands), dealt(*hands, then=then), stacks, **options)


def unequal(name, players, deck="", stacks=None, **options):
    """A match of one deal, in which the players may start with different stacks."""
    game = brelan.load(name, players, **{"deals": 1, **options})
    if stacks:
        game.begin = lambda t: t.values.update({CHIPS[s]: n for s, n in enumerate(stacks)})
    return game.new_state(seed=1, deck=deck)


def stacks(state):
    return list(state.game.totals(state.table))


def _while_offered(state, verbs, until):
    while not state.is_over and not any(move.verb == until for move in state.legal_moves()):
        state.apply(next(m for verb in verbs for m in state.legal_moves() if m.verb == verb))
    return state


def check_down(state, until=None):
    """Everyone checks, calls and stands, to the end or until a verb is offered."""
    return _while_offered(state, ("check", "call", "stand", "pay"), until)


def bet_down(state, until=None):
    """Each round has one bet, which everyone calls."""
    return _while_offered(state, ("bet", "call", "stand"), until)


def openers(state):
    """Bet down, and give each round's first speaker and limit."""
    rounds = []
    while not bet_down(state, until="bet").is_over:
        rounds.append((state.turn, state.legal_moves()[-1].amount))
        state.apply(state.legal_moves()[-1])
    return rounds


def log(state, seat=None):
    return " ".join(event.text for event in state.view(seat).events if isinstance(event, Said))


def ranked(game, *hands):
    """Whether each hand beats the next."""
    values = [game.value(parse(hand)) for hand in hands]
    return values == sorted(set(values), reverse=True)
