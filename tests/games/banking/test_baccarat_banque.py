import pytest

import brelan
from brelan.games.banking._baccarat import DOWN, THIRD, point
from brelan.games.banking._bank import BANK, STAKE
from brelan.kernel.cards import parse
from tests.support import at, dealt, legal, play, start

VERBS = {"bid", "pass", "keep", "retire", "banco", "stake", "draw", "stand"}
NO_MORE = "bank 10; pass; pass; pass; pass"  # Seat 2 banks; a chip lies on each hand.


def coup(right, left, bank, then="", **options):
    return start("baccarat-banque", 3, dealt(right, left, bank, then=then), **options)


def test_whoever_risks_most_holds_the_bank_and_pays_nobody():
    state = brelan.load("baccarat-banque").new_state(seed=1)
    second = (state.turn + 1) % 3
    play(state, "bid 10; bid 30; pass; pass")
    assert (state.view(0).table.dealer, at(state, BANK)) == (second, 30)
    assert state.results() == [-30 * (seat == second) for seat in range(3)]


def test_with_no_offer_the_next_seat_holds_the_least_bank():
    state = play(coup("KS KH", "KD KC", "9S QH"), f"{NO_MORE}; retire; pass; pass; pass")
    assert (state.view(0).table.dealer, at(state, BANK)) == (0, 2)


def test_wins_and_losses_stay_in_the_bank_and_a_banco_splits_an_odd_one():
    state = play(coup("KS KH", "9D KC", "9S QH"), f"{NO_MORE}; keep; banco")
    assert state.view(0).table.dealer == 2
    assert [at(state, place) for place in (BANK, STAKE[0][0], STAKE[0][1])] == [11, 6, 5]


def test_a_lost_bank_is_auctioned():
    state = play(coup("9S KH", "9D KC", "QS QH"), "bank 10; banco")
    assert (state.turn, state.results(), "bid 2" in legal(state)) == (0, [10, 0, -10], True)


def test_the_bank_ends_with_the_shoe():
    assert "bid 2" in legal(play(coup("KS KH", "KD KC", "9S QH", packs=1, cut=47), NO_MORE))


@pytest.mark.parametrize(
    ("hand", "moves"),
    [("KS KH", {"draw"}), ("4S KH", {"draw"}), ("5S KH", {"draw", "stand"}), ("6S KH", {"stand"})],
)
def test_a_punter_chooses_only_on_five_but_is_always_asked(hand, moves):
    state = play(coup(hand, "7D KC", "2S QH"), NO_MORE)
    assert (state.turn, legal(state)) == (1, moves)


def test_the_card_refused_goes_left_and_the_banker_is_free():
    state = play(coup("5S KH", "2D KC", "7S QH", "4D"), f"{NO_MORE}; stand")
    with pytest.raises(brelan.IllegalMove, match="must draw on 0 to 4"):
        state.apply("stand")
    play(state, "draw")
    assert (at(state, THIRD[1]), legal(state)) == ("4D", {"draw", "stand"})
    samples = [state.view(2).sample(n) for n in range(40)]
    right, left = ({point(parse(at(s, DOWN[hand]))) for s in samples} for hand in (0, 1))
    assert (right, left) == ({5, 6, 7}, {0, 1, 2, 3, 4, 5})
