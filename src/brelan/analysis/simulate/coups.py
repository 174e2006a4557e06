"""Monte Carlo simulation of punto banco, in independently seeded blocks of coups."""

from fractions import Fraction
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import asdict

from brelan.analysis.simulate.executors import whole_number
from brelan.analysis.simulate.intervals import Moments
from brelan.analysis.simulate.jobs import MOST_COMPILED, Report, Run, Tally, derive, resolve_seed
from brelan.analysis.simulate.plots import draw_coups
from brelan.analysis.simulate.registry import COUP_SIMULATORS, Settings
from brelan.games.banking.punto_banco import SPOTS, PuntoBanco

BLOCK = 2**18  # Coups. Blocks are seeded rather than shoes, which hold no fixed number of coups.
Totals = tuple[int, ...]  # Coups; won by Player, by Banker; Player's pairs, Banker's.
NOTHING: Totals = (0,) * 5


class Coups(Struct, frozen=True):
    key: int
    shoe: bytes
    cut: int
    step: ClassVar[int] = BLOCK

    def prepare(self) -> None:
        self.play(0, 1)

    def play(self, start: int, stop: int) -> Totals:
        from brelan.analysis.simulate.punto_kernel import encode, play_block, tableau

        totals, shoe = NOTHING, encode(self.shoe)
        for first in range(start, stop, BLOCK):
            coups = min(BLOCK, stop - first)
            counts = play_block(self.key, first // BLOCK, coups, shoe.copy(), self.cut, tableau())
            totals = self.merge(totals, counts)
        return totals

    def merge(self, earlier: Totals, later: Totals) -> Totals:
        return tuple(a + b for a, b in zip(earlier, later, strict=True))


def _bet(odds: Fraction | int, won: int, lost: int, coups: int) -> dict[str, float | None]:
    gain, unit = odds.numerator, odds.denominator
    total, squares = won * gain - lost * unit, won * gain**2 + lost * unit**2
    return Moments.of_singles(coups, total, squares, unit).estimate()


@COUP_SIMULATORS.register(PuntoBanco)
def simulate_coups(game: PuntoBanco, coups: int, settings: Settings) -> Report:
    seed, backend, plot, progress = settings
    coups, seed = whole_number(coups, "coups", MOST_COMPILED), resolve_seed(seed)

    def describe(tally: Tally[Totals]) -> Report:
        done, player, banker, *pairs = tally.totals
        tie = done - player - banker
        records = [
            (player, banker),
            (banker, player),
            *((won, done - won) for won in (tie, *pairs)),
        ]
        return {
            "game": game.id,
            "options": asdict(game.options),
            "seed": seed,
            "coups": done,
            "seconds": tally.seconds,
            "outcomes": {"banker": banker, "player": player, "tie": tie},
            "pairs": {"player": pairs[0], "banker": pairs[1]},
            "bets": {
                spot.lower().replace(" ", "_"): _bet(odds, won, lost, done)
                for spot, odds, (won, lost) in zip(SPOTS, game.odds, records, strict=True)
            },
        }

    job = Coups(derive(seed, "coups"), game.pack.cards, game.options.cut)
    run = Run(job, Tally(NOTHING), coups)
    return run.finish(
        backend, describe, progress, lambda report: plot.save(draw_coups, game, report)
    )
