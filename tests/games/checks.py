"""Single checks from `brelan.check`, for tests that set up their own positions."""

from brelan.check.invariants import conserved, everything_has_a_place
from brelan.check.secrets import sent_is_blind

__all__ = ["conserved", "everything_has_a_place", "keeps_secrets"]


def keeps_secrets(game, rng):
    """Play one deal twice, two cards swapped. Returns how many views were compared."""
    return sent_is_blind(game, 1, rng.sample(game.pack.cards, len(game.pack)), rng, [])
