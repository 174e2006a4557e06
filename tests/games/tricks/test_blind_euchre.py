import pytest

import brelan
from brelan.kernel import HAND, SCORE
from brelan.mechanics.dealing import MUCK
from brelan.mechanics.takers import TAKERS
from brelan.mechanics.widow import WIDOW
from tests.games.tricks.hands import deal, lay, playable, sampled, skip_to
from tests.support import at, legal, play, position, sees, start

VERBS = {"take", "pass", "discard", "play"}
HANDS = "KC KS 7H 8H 7D", "JS AS 9H 8D 7C", "9C TC QH KH 9D"


def made():
    state = deal("blind-euchre", *HANDS, then="JC AH 7S")
    return play(state, "pass; take; discard 8D 7C; discard 9D")


def scored(takers, scores=(0, 0, 0), **options):
    """The dealer takes, and the tricks go to these seats."""
    state = play(start("blind-euchre", **options), "pass; pass; take")
    places = {SCORE[seat]: score for seat, score in enumerate(scores)}
    return skip_to(state, state.game.score, places | {TAKERS: tuple(map(int, takers))})


def test_the_left_bower_is_no_club():
    assert playable(lay(made(), "KC")) == {"JS", "JC", "AS", "9H", "AH"}


def test_the_left_bower_beats_the_ace_and_must_follow_trumps():
    state = position(made(), {HAND[0]: "AS", HAND[1]: "JC AD 9C", HAND[2]: "KS"})
    assert playable(lay(state, "AS")) == {"JC"}
    assert at(lay(state, "JC KS"), TAKERS) == (1,)


def test_a_dealer_who_takes_gets_three_cards():
    state = play(deal("blind-euchre", *HANDS, then="JC AH 7S"), "pass; pass; take")
    assert len(legal(state, "discard")) == 8
    assert play(state, "discard 9C TC 9D").turn == 0


@pytest.mark.parametrize(
    ("takers", "march", "scores"),
    [
        ("22201", 2, [0, 0, 1]),
        ("22220", 2, [0, 0, 1]),
        ("22222", 2, [0, 0, 2]),
        ("22222", 3, [0, 0, 3]),
    ],
)
def test_scoring(takers, march, scores):
    assert scored(takers, march=march).results() == scores


def test_eldest_wins_when_two_get_there_together():
    state = scored("22001", (3, 4, 2))
    assert [at(state, SCORE[seat]) for seat in range(3)] == [5, 6, 2]
    assert (state.results(), state.game.winners(state.table)) == ([7, 6, 2], [0])
    assert state.game.verdict(state.table) == "@0 won, by counting out first."
    assert scored("22001", (4, 4, 2)).results() == [7, 6, 2]
    assert scored("22001", (4, 3, 2)).results() == [6, 5, 2]
    assert state.is_over
    assert not scored("22001", (3, 4, 2), target=7).is_over


def test_all_may_pass_unless_the_dealer_is_stuck():
    assert play(start("blind-euchre"), "pass; pass; pass").turn == 1
    state = play(start("blind-euchre", stick_the_dealer=True), "pass; pass")
    with pytest.raises(brelan.IllegalMove, match="the dealer must take"):
        state.apply("pass")


def test_who_sees_what():
    assert sees(start("blind-euchre"), 0, WIDOW) == "?? ??"
    state = made()
    assert sees(state, 0, MUCK) == "?? ?? ??"
    assert not any("7S" in hand for hand in sampled(state, 0, 1))
    assert {"7S" in hand for hand in sampled(state, 0, 2)} == {True, False}
