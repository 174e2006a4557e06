"""Baccardo's fair prices, against every order of a few cards and against races in the engine."""

import random
from collections import Counter
from fractions import Fraction
from statistics import fmean, stdev

import pytest

import brelan
from brelan.bots.banking.expert.race_model import RaceModel
from brelan.games.banking.baccardo import RACE
from brelan.games.banking.parts.horses import CHARACTERS, POLICEMAN, Race
from tests.support import at, dealt, play, start

HAND = "R7 B7 R3 B3 R5"


def unseen(game, named):
    return Counter(game.pack.cards) - Counter(game.pack.parse(named))


def endings(cards, field):
    """The chance of each race, with the cards that it leaves, once a whole field is turned."""
    running = Counter({(Race(), tuple(sorted(cards.elements()))): Fraction(1)})
    for _ in range(field):
        further = Counter()
        for (race, left), chance in running.items():
            for card, copies in Counter(left).items():
                turn = race.after_character if card in CHARACTERS else race.after_colour
                after, n = race if len(race.placed) == 3 else turn(card), left.index(card)
                further[after, left[:n] + left[n + 1 :]] += chance * copies / len(left)
        running = further
    return running


@pytest.mark.parametrize(
    ("hand", "seen"),
    [
        ("R4 B3", "R7 R7 R7 R7 B8 B8 B8 B8 B8"),
        ("R4 B3 R7 R7 B8", "Tipster R7 R7 B8 B8 B8 B8"),
        ("R4 B3", "Policeman R7 R7 R7 R7 B8 B8 B8 B8 B8"),
        ("R4 B3 Policeman", "R7 R7 R7 R7 B8 B8 B8 B8 B8"),
        ("R4 B3", "R4 R7 R7 R7 R7 R7 B8 B8 B8 B8 B8 B8 B8 B3"),  # No card is left for the hands.
    ],
)
def test_the_fair_prices_are_exact(hand, seen):
    game = brelan.load("baccardo", 4, red="4,7", blue="3,8")
    cards, run, won, placed = unseen(game, f"{hand} {seen}"), 0, Counter(), Counter()
    for (race, left), chance in endings(cards, min(10, cards.total())).items():
        run += chance * bool(race.placed)
        if race.welshed and "Policeman" not in hand:
            own = min(len(left), 5 - len(hand.split()))
            chance *= Fraction(own, len(left)) if POLICEMAN in left else 0
        won.update(dict.fromkeys(race.placed[:1], chance))
        placed.update(dict.fromkeys(race.placed, chance))
    report = brelan.odds(game, hand=hand, seen=seen)
    assert report["welshed"] == 1 - won.total() / run
    for codes, horse in report["horses"].items():
        pair = tuple(game.pack.parse(codes.replace("-", " ")))
        assert won[pair] * (horse["fair_price"] + 1) == run
        assert placed[pair] * (horse["fair_place_price"] + 1) == run


def races(game, hand, seen, bet, count):
    """Finished races in which seat 0 holds `hand` and makes `bet`, and seat 1 holds `seen`."""
    rng, codes = random.Random(1), game.pack.codes
    rest = [codes[card] for card in unseen(game, f"{hand} {seen}").elements()]
    for _ in range(count):
        rng.shuffle(rest)
        cards = [*hand.split(), *seen.split(), *rest]
        hands = (" ".join(cards[n : n + 5]) for n in (0, 5, 10))
        state = game.new_state(seed=0, deck=dealt(*hands, then=" ".join(cards[15:])))
        play(state, f"done; done; done; {bet}; done; done; done")
        while not state.is_over:
            state.apply(state.legal_moves()[0])  # The bookie carries on, and nobody objects.
        yield state


def breaks_even(returns):
    return abs(fmean(returns) - 1) <= 3 * stdev(returns) / len(returns) ** 0.5


@pytest.mark.parametrize(
    ("fifth", "seen"), [("R1", ""), ("R1", "Policeman"), ("Policeman", ""), ("Welsher", "")]
)
def test_a_bet_at_the_fair_price_breaks_even(fifth, seen):
    """The favourite is a strong one, so that few races are needed."""
    game = brelan.load("baccardo", 4, red="20,1,2", blue="20,1", deals=1)
    hand = f"R20 B20 R20 B20 {fifth}"
    horse = brelan.odds(game, hand=hand, seen=seen)["horses"]["R20-B20"]
    bet = "show R20 B20; price 100; back 1 to win"
    paid = [state.results()[0] > 50 for state in races(game, hand, seen, bet, 3000)]
    assert breaks_even([each * float(horse["fair_price"] + 1) for each in paid])
    # A price from the horse's chance alone is fair only for one who cannot be welshed.
    assert breaks_even([each / float(horse["win"]) for each in paid]) == (fifth != "R1")


def test_backing_the_whole_field_at_fair_prices_breaks_even():
    """With the usual pack. Each stake is such that a good bet brings back one chip."""
    game = brelan.load("baccardo", 4, deals=1)
    horses = brelan.odds(game, hand=HAND)["horses"].values()
    bet = "show R7 B7; price 1; decline"
    run = [at(state, RACE) for state in races(game, HAND, "", bet, 4000)]
    for key, chance, places in (("fair_price", "win", 1), ("fair_place_price", "place", 3)):
        returns = [len(race.placed[:places]) * (not race.welshed) for race in run]
        stakes = float(sum(1 / (horse[key] + 1) for horse in horses))
        assert breaks_even([each / stakes for each in returns])
        unwary = float(sum(horse[chance] for horse in horses))
        assert not breaks_even([each / unwary for each in returns])


def test_there_are_odds_for_twelve():
    horses = brelan.odds(brelan.load("baccardo", 12), hand="Policeman")["horses"]
    assert horses["R7-B7"]["fair_price"] == Fraction(75 * 75, 21 * 21) - 1


@pytest.mark.parametrize("fifth", ["R5", "Policeman", "Welsher"])
def test_expert_knows_the_fair_price_as_punter_and_as_bookie(fifth):
    hand = f"R7 B7 R3 B3 {fifth}"
    state = start("baccardo", 4, dealt(hand, "R6 R6 R6 B6 B6", "B5 B5 B5 R4 R4"))
    play(state, "done; done; done; show R7 B7")
    for seat, known in ((0, hand), (3, "R7 B7")):
        exact = brelan.odds(state.game, hand=known)["horses"]["R7-B7"]
        evens, _ = RaceModel.of(state.view(seat), 0).returns(
            tuple(state.game.pack.parse("R7 B7")), 1
        )
        assert evens / 2 == pytest.approx(exact["win_paid"], rel=0.001)
