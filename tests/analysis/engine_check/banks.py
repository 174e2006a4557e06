"""Punto Banco, Banker and Broker, and Basset. Short shoes make the edges large enough to see."""

import brelan
from brelan.games.banking.banker_and_broker import TURNED
from brelan.games.banking.parts.couches import STEPS
from brelan.kernel import STOCK
from tests.analysis.engine_check.figures import all_but, chance, mean, shuffled
from tests.support import at, play

SPOTS = ("player", "banker", "tie", "player_pair", "banker_pair")


def punto_banco(rng, deals, shoe=None, without=None, **options):
    """A seat backs each spot. `without` is a card out of the shoe, for its effect of removal."""
    game = brelan.load("punto-banco", len(SPOTS), deals=1, packs=1, **options)
    shoe = shoe.split() if shoe else all_but(game, [])
    report = brelan.odds(game, seen=all_but(game, shoe))
    shoe, coups = [card for card in shoe if card != without], []
    for _ in range(deals):
        state = game.new_state(0, rng.sample(shoe, 6))
        for spot in SPOTS:
            play(state, f"bet 100 {spot.replace('_', ' ')}; done")
        coups.append([chips / 100 for chips in state.results()])
    for spot, results in zip(SPOTS, zip(*coups, strict=True), strict=True):
        effect = report["removal"][without[0]][spot] if without else 0
        yield mean(spot, report["bets"][spot] + effect, results)
        if spot in report["outcomes"] and not without:
            yield chance(f"{spot} wins", report["outcomes"][spot], [n > 0 for n in results])


def banker_and_broker(rng, deals, pack=None):
    game, results, leads = brelan.load("banker-and-broker", 2, deals=1), [], []
    pack = pack.split() if pack else all_but(game, [])
    report = brelan.odds(game, seen=all_but(game, pack))
    for _ in range(deals):
        state = play(game.new_state(0, rng.sample(pack, 4)), "cut 4; stake 1 on 1; done; take 2")
        results.append(state.results()[0])
        his, banks = ("23456789TJQKA".index(at(state, TURNED[pile])[0]) for pile in (1, 2))
        leads.append("tie" if his == banks else "punter" if his > banks else "banker")
    yield mean("ev", report["ev"], results)
    for outcome, claimed in report["outcomes"].items():
        yield chance(outcome, claimed, [lead == outcome for lead in leads])


def _basset(game, deck, script):
    """A punter's gain in couches. `script` has his move, by the number of cards turned."""
    state, script = game.new_state(0, deck), dict(script)
    while not state.is_over:
        legal, turned = state.legal_moves(), 52 - len(at(state, STOCK).split())
        idle = "pay" if "pay" in legal else "done" if script or "watch" not in legal else "watch"
        state.apply(script.pop(turned, idle))
    assert not script
    return state.results()[0] / 6


def basset_first_couch(rng, deals, **options):
    game = brelan.load("basset", 1, deals=1, **options)
    pack = all_but(game, [])
    results = [_basset(game, shuffled(rng, pack), {0: "couch 6 on A"}) for _ in range(deals)]
    yield mean("ev", brelan.odds(game)["ev"], results)


def basset_couch(rng, deals, kind, last, left, **options):
    """On queens: a late couch after the `last` cards turned, or one laid before those."""
    game, left, last = brelan.load("basset", 1, deals=1, **options), left.split(), last.split()
    seen = all_but(game, last + left) + last
    script = {len(seen) - len(last) * (kind == "standing"): "couch 6 on Q"}
    results = [_basset(game, seen + shuffled(rng, left), script) for _ in range(deals)]
    yield mean(kind, brelan.odds(game, seen=seen)["ranks"]["Q"][kind], results)


def basset_paroli(rng, deals, wins, **options):
    """So many wins in a row, each on a new rank; then they are taken, or ride on the last queen."""
    game, left = brelan.load("basset", 1, deals=1, **options), ["QS", "KS", "KH", "KD"]
    ranks = "23456"[:wins]
    bankers = ["8D", "9S", "9H", "9D", "9C"]
    run = ["8S", "8H", *(card for n in range(wins) for card in (bankers[n], f"{ranks[n]}S"))]
    seen = all_but(game, run + left) + run
    first = len(seen) - 2 * wins + 2  # The first win.
    script = {first - 3: "couch 6 on 2"}
    script |= {first + 2 * n: f"paroli on {rank}" for n, rank in enumerate(ranks[1:])}
    claimed = brelan.odds(game, seen=seen)["paroli"][STEPS[wins]]
    ride = {**script, len(seen): "paroli on Q"}
    rides = [_basset(game, seen + shuffled(rng, left), ride) for _ in range(deals)]
    yield mean("ride", claimed["ride"], rides)
    yield mean("take", claimed["take"], [_basset(game, seen + left, script)] * deals)
