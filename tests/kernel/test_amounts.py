import pytest

import brelan
from brelan.rules import Amount, Ask, ChipOptions, Game, Options
from brelan.scene.drawing import draw_scene


class Bid(Ask, frozen=True):
    def offers(self, t):
        return [t.game.offer]

    def act(self, t, move):
        return None


def bidding(counted, offer):
    class Bidding(Game):
        id = name = summary = "bidding"
        seats, usual_seats, counts = (2,), 2, counted
        option_type = ChipOptions if counted == "chips" else Options

        def deal(self, t):
            return (Bid(0),)

    game = Bidding()
    game.offer = offer
    return game.new_state(seed=1)


@pytest.mark.parametrize(
    ("counts", "high", "thin", "listed"),
    [
        ("points", 13, None, range(14)),
        ("penalties", 250, None, range(251)),
        ("chips", 13, None, range(14)),
        ("chips", 52, None, range(53)),
        ("chips", 53, None, [0, 1, 2, 5, 10, 20, 50, 53]),
        ("chips", 250, False, range(251)),
        ("points", 13, True, [0, 1, 2, 5, 10, 13]),
        ("chips", 11, True, range(12)),
    ],
)
def test_only_sums_of_chips_are_thinned_unless_the_offer_says(counts, high, thin, listed):
    state = bidding(counts, Amount("bid", 0, high, thin=thin))
    assert list(state.legal_moves()) == [f"bid {n}" for n in listed]
    assert draw_scene(state.view(0)).offers[0].ladder == tuple(listed)
    state.apply("bid 3")


def test_a_bot_can_make_every_bid():
    state = bidding("points", Amount("bid", 0, 13))
    bot = brelan.bot("random", state.game, 1)
    assert {bot.choose(state.view(0)).amount for _ in range(200)} == set(range(14))


@pytest.mark.parametrize(
    ("name", "options", "moves"),
    [("blackjack", {"limit": 13}, "bet"), ("chemin-de-fer", {"chips": 13}, "bank")],
)
def test_a_built_in_game_thins_even_a_short_range_of_chips(name, options, moves):
    state = brelan.load(name, **options).new_state(seed=1, deck="")
    assert list(state.legal_moves()) == [f"{moves} {n}" for n in (1, 2, 5, 10, 13)]
