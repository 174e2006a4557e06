"""Playouts by habit, for deals of plain tricks that are scored by how many each side takes."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from brelan.bots.tricks.expert.card_play import TrickPlay, trick_of
from brelan.bots.tricks.network import Network, Terms
from brelan.kernel import HAND, Cards, Move, Table
from brelan.kernel.events import Moved
from brelan.kernel.state import State
from brelan.kernel.table import G
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRICK

if TYPE_CHECKING:
    from brelan.bots.tricks.network.rollouts import Rollouts

_CARDS_A_MOVE = 6  # Played by habit, in the time of one quick move.
_HOPELESS = 0.5  # Below habit's best card: more than a trick, or half the chance of a bid.
# The power to which evidence from the play is taken. Taken whole, it leaves few samples that count,
# and is too sure of players who have other habits.
_TRUST = 0.35
_SLIGHT = 0.1  # Too little, by the same measure, to be worth a high card.


class NetworkPlay(TrickPlay[G]):
    """Habit makes the first choice and plays the deals out, each player seeing only his own cards.

    A sample counts for as much as it explains the cards that the others have played.
    """

    max_samples = 1500
    batch = 16
    min_z, extra_z = 0.3, 2.0

    def network(self, t: Table[G]) -> Network:
        raise NotImplementedError

    def maker(self, t: Table[G]) -> int | None:
        return None

    def leader(self, t: Table[G]) -> int:
        return t.eldest

    def needed(self, t: Table[G], number: int) -> int:
        """The tricks that a hand's side set out to take."""
        raise NotImplementedError

    def sees(self, t: Table[G], number: int) -> tuple[int, ...]:
        return ()

    def thrown(self, t: Table[G]) -> Cards:
        """What the maker has discarded."""
        return b""

    def stakes(self, t: Table[G]) -> Hashable:
        """All that decides the score of a sample, apart from the tricks; None if there is more."""
        raise NotImplementedError

    def terms(self, t: Table[G]) -> Terms:
        hands = range(self.game.players)
        marks = list(self.sides(t))
        return Terms(
            self.network(t),
            self.ranking(t),
            self.game.pack.cards.translate(None, t[TURN_UP]),
            self.leader(t),
            self.maker(t),
            tuple(marks.index(marks[number]) for number in hands),
            tuple(self.needed(t, number) for number in hands),
            tuple(self.sees(t, number) for number in hands),
        )

    @cached_property
    def in_play(self) -> bool:
        return self.view.legal_moves()[0].verb == "play"

    @cached_property
    def plays(self) -> Cards:
        moved = (event for event in self.view.deal_events() if isinstance(event, Moved))
        return b"".join(event.cards for event in moved if event.target is TRICK)

    @cached_property
    def _rehearsals(self) -> "dict[Terms, Rollouts]":
        return {}

    @cached_property
    def _terms(self) -> Terms:
        return self.terms(self.view.table)

    @cached_property
    def _worths(self) -> dict[tuple[Hashable, int], float]:
        return {}

    def rehearse(self, t: Table[G]) -> "Rollouts":
        """A sample, set out as it was before the opening lead."""
        from brelan.bots.tricks.network.rollouts import Rollouts

        terms, hands = self._terms if self.in_play else self.terms(t), range(self.game.players)
        if (rehearsal := self._rehearsals.get(terms)) is None:
            others = (number for number in hands if number != self.seat)
            rehearsal = self._rehearsals[terms] = Rollouts(terms, self.plays, others)
            self.spent += 10
        played = self.played
        rehearsal.deal([t[HAND[n]] + played.get(HAND[n], b"") for n in hands], self.thrown(t))
        return rehearsal

    @cached_property
    def _short_list(self) -> dict[Move, float]:
        """Habit's ratings of the likely cards, the best first."""
        t = self.view.table
        # Of equal cards, a player leads the top one, and sheds it too.
        moves = self.different_cards(highest=not t[TRICK] or self.aim(t, self.seat) == "lose")
        # Habit reads only what the hand can see, so any sample will do.
        rehearsal = self.rehearse(self.view.sample(0, events=False).table)
        rehearsal.catch_up()
        ratings = dict(zip(moves, rehearsal.ratings(_cards(moves)), strict=True))
        least = max(ratings.values()) - _HOPELESS
        order = sorted(moves, key=lambda move: -ratings[move])
        return {move: ratings[move] for move in order if ratings[move] >= least}

    def steady(self) -> Move:
        if not self.in_play:
            return super().steady()
        ratings, best = self._short_list, next(iter(self._short_list))
        plainer = self.plainer(best, list(ratings))
        return next((move for move in plainer if ratings[move] > ratings[best] - _SLIGHT), best)

    def candidates(self, steady: Move) -> Sequence[Move]:
        return list(self._short_list) if self.in_play else super().candidates(steady)

    def try_each(self, world: State[G], moves: Sequence[Move]) -> list[float]:
        if not self.in_play:
            return super().try_each(world, moves)
        rehearsal = self.rehearse(world.table)
        self._likely: float = rehearsal.catch_up()
        self.spent += 5 + len(self.plays) // _CARDS_A_MOVE
        return self._play(world, rehearsal, _cards(moves))

    def weight(self, world: State[G]) -> float:
        return self._likely**_TRUST if self.in_play else 1.0

    def play_out(self, world: State[G]) -> float:
        if not self.play_until(world, lambda ask: trick_of(ask) is not None):
            return self.worth(world.table)
        self.spent += 8
        return self._play(world, self.rehearse(world.table), b"")[0]

    def _play(self, world: State[G], rehearsal: "Rollouts", cards: Cards) -> list[float]:
        t = world.table
        outcomes, stakes, worths = rehearsal.play_out(cards), self.stakes(t), []
        self.spent += len(outcomes) * len(t[HAND[self.seat]]) * self.game.players // _CARDS_A_MOVE
        for number, tricks in enumerate(outcomes):
            if stakes is None or (stakes, tricks) not in self._worths:
                self._worths[stakes, tricks] = self.score(world, rehearsal.line(number), tricks)
            worths.append(self._worths[stakes, tricks])
        return worths

    def score(self, world: State[G], line: Cards, tricks: int) -> float:
        """The rules score a line of play, once for each way that the tricks can fall."""
        world = world.copy()
        for card in line:
            if world.is_over:
                break
            world.apply(next(move for move in world.legal_moves() if move.card == card))
        self.spent += 10 + len(line)
        return self.worth(world.table)


def _cards(moves: Sequence[Move]) -> Cards:
    return bytes([move.card for move in moves])
