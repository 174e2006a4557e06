"""Phrases that the banking games' advice shares."""

from collections.abc import Mapping

_GERUNDS = {"hit": "hitting", "double": "doubling", "split": "splitting"}  # The irregular ones.


def percent(share: float) -> str:
    """Without its sign, and with a decimal where the figure is small."""
    return f"{abs(share):.{int(abs(share) < 0.095)}%}"


def outlook(edge: float) -> str:
    """What a stake does in the long run, as the end of a sentence."""
    return f"{'gains' if edge > 0 else 'loses'} {percent(edge)} of the stake"


def comparison(first: str, second: str, edges: Mapping[str, float]) -> str:
    """How two plays of a blackjack hand compare, given each verb's expected value a chip."""
    doing, other = (_GERUNDS.get(verb, f"{verb}ing") for verb in (first, second))
    against = outlook(edges[second]).removesuffix(" of the stake")
    return f"{doing} {outlook(edges[first])} on average, while {other} {against}"
