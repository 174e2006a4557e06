from brelan.games.patience.betrothal import REMOVED, ROW
from brelan.kernel import SCORE, STOCK
from tests.games.patience.layouts import numbered, refused, verdict
from tests.support import at, legal, play, position, sees

VERBS = {"deal", "remove", "resign"}


def the_row(state):
    return at(state, ROW)


def ending(cards, **options):
    state = position(numbered("betrothal", **options), {ROW: cards})
    state.table.move_all(STOCK, REMOVED)
    return position(state, {SCORE[0]: 52 - len(cards.split())})


def test_deal_one():
    state = play(numbered("betrothal"), "deal; deal; deal")
    assert the_row(state) == "QH JD 2D 9H"
    refused(state, "remove JD", "Q♥ and 2♦, share neither")
    refused(state, "remove 9H", "either end")
    play(state, "remove JD 2D; deal; deal; deal")
    assert the_row(state) == "QH 9H JC 5D 7H"
    assert (the_row(play(state, "remove 5D JC; remove 9H")), state.results()) == ("QH 7H", [5])


def test_a_win():
    state = ending("QH 4S 9C 4D KH")
    assert legal(state) == {"remove 9C", "resign"}
    play(state, "remove 9C; remove 4S 4D")
    assert (verdict(state), state.results()) == ("It came out, in 2 moves.", [50])


def test_a_loss():
    assert verdict(ending("QH 2C 5D 9S KH")) == "No move was left. Cards removed: 47 of 50."


def test_long_runs_are_of_one_suit():
    refused(ending("QH 2C 5C 9C KH"), "remove 2C 5C 9C", "At most two")
    assert play(ending("QH 2C 5C 9C KH", long_runs=True), "remove 2C 5C 9C").results() == [50]
    refused(ending("QH 2C 5D 9C KH", long_runs=True), "remove 2C 5D 9C", "all of one suit")


def test_deal_all():
    state = numbered("betrothal", deal_all=True)
    before = the_row(state)
    assert before.startswith("QH JD 2D 9H JC 5D 7H 7C 5H KD KC")
    assert before.endswith("KH")
    assert the_row(play(state, "remove JD 2D")) == before.replace("JD 2D ", "")


def test_who_sees_what():
    state = numbered("betrothal")
    assert sees(state, 0, STOCK) == " ".join(["??"] * 51)
    stocks = [at(state.view(0).sample(seed), STOCK).split() for seed in range(10)]
    assert {stock[0] for stock in stocks} == {"KH"}
    assert len({stock[-1] for stock in stocks}) > 4
