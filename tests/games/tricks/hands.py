"""Short ways to set up and play out deals of the trick-taking games."""

from brelan.kernel import HAND, do
from brelan.kernel.events import Said
from brelan.mechanics.tricks import WON
from tests.support import dealt, play, position, start


def deal(name, *hands, then="", **options):
    """A first deal in which seat 0 is eldest and the last seat deals."""
    return start(name, len(hands), dealt(*hands, then=then), **options)


def lay(state, cards):
    """Play cards in the order given."""
    return play(state, ";".join(f"play {card}" for card in cards.replace(",", " ").split()))


def playable(state):
    return {move.split()[1] for move in state.legal_moves()}


def finish_deal(state, pick=0):
    """Make the first or the last legal move until the deal is over."""
    before = state.table.deals_played
    while state.table.deals_played == before:
        state.apply(state.legal_moves()[pick])
    return state


def said(state):
    return [event.text for event in state.view(None).events if isinstance(event, Said)]


def sampled(state, seat, other, samples=30):
    """Another seat's hand in each of a seat's samples, as sets of cards."""
    view, codes = state.view(seat), state.game.pack.codes
    return [{codes[c] for c in view.sample(n).table[HAND[other]]} for n in range(samples)]


def last_trick(name, hands, won=(), **options):
    """A Hearts game's penalties after seat 0 leads to the last trick, some cards being `won`."""
    state = start(name, 4, passing="none", restrictions=False, deals=1, **options)
    places = {HAND[seat]: card for seat, card in enumerate(hands.split())}
    places |= {WON[seat]: cards for seat, cards in enumerate(won)}
    state = position(state, places, do(state.game.play_tricks, 0))
    return [-result for result in lay(state, hands).results()]


def skip_to(state, step, places):
    """Leave out the play, and go on from a later step with some places set as it would set them."""
    state.table.skip_to(step)
    return position(state, places, state.table.agenda.pop())
