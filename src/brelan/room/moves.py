"""Making a browser's moves on a copy of the match."""

from collections.abc import Sequence

from brelan.kernel import View, Zone, typed_moves
from brelan.kernel.cards import HIDDEN
from brelan.kernel.errors import IllegalMove
from brelan.kernel.events import DealEnded, Moved, Shown
from brelan.kernel.state import State


def after_batch(state: State, seat: int, moves: Sequence[str]) -> State:
    """The match after one seat's moves; `state` itself is left alone."""
    if state.turn != seat:
        raise IllegalMove("The game is over." if state.is_over else "It is not your turn.")
    twin = state.copy()
    before = twin.view(seat) if len(moves) > 1 else None
    for number, move in enumerate(moves):
        if twin.race:
            raise IllegalMove("The table times this race, and makes its moves itself.")
        # Otherwise a batch made to fail could show a card, and then be taken back.
        if number and before and (twin.turn != seat or _learnt(before, twin.view(seat))):
            raise IllegalMove("A batch must end at the move that ends a turn or shows a card.")
        if move not in twin.legal_moves():
            offers = twin.view(seat).offers
            single = typed_moves.read(move, offers, twin.game.pack)
            # The kernel would run such picks on into the next seat's turn.
            if not single and typed_moves.split_batch(move, offers):
                raise IllegalMove("Send each card as a move of its own.")
        twin.apply(move)
    return twin


def _learnt(before: View, after: View) -> bool:
    """Whether a seat may have been shown anything between two of its views."""
    hidden = {
        z for z, cards in before.table.values.items() if isinstance(z, Zone) and HIDDEN in cards
    }
    return any(
        isinstance(event, Shown | DealEnded)
        or (isinstance(event, Moved) and event.source in hidden)
        for event in after.events[len(before.events) :]
    )
