import pytest

import brelan
from brelan.games.banking.parts.baccarat import DOWN, THIRD, point
from brelan.kernel import STOCK
from brelan.kernel.cards import parse
from tests.support import at, dealt, legal, play, sees, start

VERBS = {"bank", "banco", "pass", "stake", "draw", "stand"}
# Seat 3 banks, 2 plays the right hand and 0 the left. Seat 1 stakes 4 à cheval.
STAKES = "bank 20; pass; pass; pass; stake 2 left; stake 4 cheval; stake 5 right"


def coup(right, left, bank, then="", **options):
    return start("baccara", 4, dealt(right, left, bank, then=then), **{"deals": 1} | options)


@pytest.mark.parametrize(
    ("cards", "made"),
    [("2S 6H", 8), ("8D JC", 8), ("9S 9H", 8), ("4S 5H", 9), ("9D QC", 9), ("AS TH", 1)],
)
def test_points(cards, made):
    assert point(parse(cards)) == made


@pytest.mark.parametrize(
    ("hands", "moves", "cheval", "results"),
    [
        (("5S 2H", "3D JC", "8H 4C", "6S 6D"), "stand; draw; draw", "whole", [3, 0, -6, 3]),
        (("5S 2H", "6D JC", "5H KC"), "stand; stand; stand", "whole", [3, 4, 6, -13]),
        (("5S 2H", "6D JC", "8H KC"), "", "whole", [-3, -4, -6, 13]),
        (("9S KH", "8D JC", "8H KC"), "", "whole", [0, 0, 6, -6]),
        (("9S KH", "8D JC", "8H KC"), "", "halves", [0, 2, 6, -8]),
        (("9S KH", "8D JC", "7H KC"), "", "whole", [3, 4, 6, -13]),
        # The natural 8 has won before the banker draws to 9.
        (("8S KH", "6D JC", "5H KC", "4D"), "stand; draw", "whole", [-3, 0, 6, -3]),
        (("7S KH", "KD JC", "7H KC", "2D AD"), "draw; stand; draw", "whole", [-3, 0, 6, -3]),
    ],
)
def test_a_coup_pays(hands, moves, cheval, results):
    state = play(coup(*hands, cheval=cheval), f"{STAKES}; {moves}" if moves else STAKES)
    assert (state.is_over, state.results()) == (True, results)


def test_banco_plays_both_hands_alone():
    state = play(coup("5S 2H", "6D JC", "5H KC"), "bank 20; pass; banco")
    assert (state.turn, state.view(1).hand) == (1, ("5S", "2H", "6D", "JC"))
    assert play(state, "stand; stand; stand").results() == [0, 20, 0, -20]


def test_stakes_never_exceed_an_even_bank():
    state = coup("5S 2H", "6D JC", "5H KC")
    with pytest.raises(brelan.IllegalMove, match="steps of 2"):
        state.apply("bank 5")
    play(state, "bank 6; pass; pass; pass")
    with pytest.raises(brelan.IllegalMove, match="from 1 to 4"):
        state.apply("stake 5 left")
    assert legal(play(state, "stake 4 left")) == {"draw", "stand"}


def test_only_its_player_sees_a_hand_and_a_hidden_one_is_no_natural():
    state = play(coup("5S 2H", "3D JC", "8H 4C", "6S"), f"{STAKES}; stand; draw")
    for seat, own in ((2, 0), (0, 1), (3, 2), (1, None), (None, None)):
        hidden = [sees(state, seat, DOWN[hand]) == "?? ??" for hand in range(3)]
        assert hidden == [hand != own for hand in range(3)]
        assert sees(state, seat, THIRD[1]) == "6S"
    samples = [state.view(1).sample(n) for n in range(30)]
    assert {point(parse(at(s, DOWN[h]))) for s in samples for h in range(3)} == set(range(8))


@pytest.mark.parametrize(("coups", "bankers"), [(3, [3, 3, 3, 0, 0]), (1, [3, 0, 1, 2, 3])])
def test_the_bank_passes_left_and_the_shoe_lasts(coups, bankers):
    state, seen, left = start("baccara", 4, "9S 9H 9D KS KH KD", bank_coups=coups), [], []
    while len(seen) < 5:
        if "bank 2" in legal(state):
            seen.append(state.turn)
            left.append(len(at(state, STOCK).split()))
        state.apply(state.legal_moves()[0])
    assert (seen, left[:2]) == (bankers, [156, 150])


@pytest.mark.parametrize(("cut", "left"), [(46, 46), (47, 52)])
def test_the_shoe_is_shuffled_below_the_cut(cut, left):
    state = play(coup("9S KH", "8D JC", "8H KC", packs=1, cut=cut, deals=2), STAKES)
    assert len(at(state, STOCK).split()) == left
