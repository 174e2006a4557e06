import pytest

import brelan
from brelan.kernel import HAND, SCORE, STOCK
from brelan.kernel.cards import CLUBS, DIAMONDS, HEARTS, SPADES
from brelan.mechanics.tricks import TRUMPS
from tests.games.bezique.hands import MELD_VERBS, go_on, last_tricks, melding, samples, settled
from tests.support import at, dealt, legal, play, position, sees, start

NAME = "six-pack-bezique"
VERBS = MELD_VERBS | {"announce", "guess"}
BLANK = "AS AS AH TD TC 9S 9H 9D 8D 8C 7C 7S"
COURTLY = "KC 7D 7D 7D 7D 7H 7H 7H 7H 8H 8H 8H"


@pytest.mark.parametrize(
    "script",
    [
        "+AH AH AH AS; AH AH AH AS = 100; +AH; AH AH AH AH = 1000; play AH1;"
        "no AH2 AH3 AH4 AS1; +AH; AH AH AH AH = 1000",
        "+TH TH TH TH TS TS TS TS; TH TH TH TH = 900; no TS TS TS TS",
        "+QH QH QH QH JH JH JH JH; QH QH QH QH = 600; JH JH JH JH = 400",
        "+KH KH KH KH KH; no KH KH KH KH KH; KH KH KH KH = 800; no KH1 KH2 KH3 KH",
        "+QS QS QS QS QS JD JD JD JD JD; no QS QS QS QS QS JD JD JD JD JD",
    ],
)
def test_melds(script):
    melding(NAME, script)


def test_four_scored_before_they_were_trumps_need_a_new_card():
    script = (
        "+KH KH KH KH; KH KH KH KH = 80; +QH; KH1 QH = 40; no KH1 KH2 KH3 KH4;"
        "play KH1; +KH; KH KH KH KH = 800"
    )
    assert at(melding(NAME, script, trumps=None), SCORE[0]) == 920


def test_carte_blanche_and_who_sees_what():
    state = start(NAME, deck=dealt(BLANK, COURTLY, then="TH 9C QC"))
    assert len(at(state, STOCK).split()) == 2 * 84
    play(state, "play AS; play 7D; pass; play AS; play 7D; pass")
    assert state.results() == [500, 0]
    assert sees(state, 1, HAND[0]) == " ".join(["??"] * 12)
    hands = samples(state, 1, HAND[0])
    assert all("TH" in hand and sum(card[0] in "KQJ" for card in hand) == 1 for hand in hands)
    assert not all("QC" in hand for hand in hands)


@pytest.mark.parametrize(
    ("first", "second", "results"),
    [
        (5480, 3120, [3300, 0]),
        (5480, 2990, [9300, 0]),
        (3190, 3120, [1100, 0]),
        (2500, 900, [4400, 0]),
        (3000, 5480, [0, 3400]),
        (3120, 3120, [0, 0]),
    ],
)
def test_settlement_takes_no_account_of_brisques(first, second, results):
    assert settled(NAME, first, second, brisques=20).results() == results


def test_the_lift():
    deck, outcomes = dealt(COURTLY, "KD" + BLANK[2:]), {}
    for seed in range(60):
        state = start(NAME, deck=deck, seed=seed, lift=True)
        assert legal(state) == {f"guess {n}" for n in range(20, 29)}
        tries = {n: play(state.copy(), f"guess {n}") for n in range(20, 29)}
        (lifted,) = (n for n, after in tries.items() if after.results()[0])
        outcomes[lifted] = tries[lifted].results()
        assert sorted(at(tries[lifted], HAND[0]).split()) == sorted(COURTLY.split())
    assert outcomes == {n: [150, 250 if n == 24 else 0] for n in range(20, 29)}


def after_a_game_in(trumps, **options):
    state = last_tricks(start(NAME, deals=2, **options), "8C", "7C", {TRUMPS: trumps})
    return position(play(state, "play 8C; play 7C"), {HAND[0]: "7D"})


def test_no_repeat_trump():
    state = after_a_game_in(HEARTS, no_repeat_trump=True)
    state = go_on(state, "+AH TH KH QH JH KC QC; KH QH = 20; AH TH KH QH JH = 150")
    assert at(state, TRUMPS) is None
    assert at(go_on(state, "KC QC = 40"), TRUMPS) == CLUBS
    for free in (after_a_game_in(None, no_repeat_trump=True), after_a_game_in(HEARTS)):
        assert at(go_on(free, "+KH QH; KH QH = 40"), TRUMPS) == HEARTS
    with pytest.raises(brelan.BrelanError, match="deals must be above 1"):
        brelan.load(NAME, no_repeat_trump=True)


@pytest.mark.parametrize(
    ("trumps", "pair"),
    [(SPADES, "QS JD"), (DIAMONDS, "QD JS"), (CLUBS, "QC JH"), (HEARTS, "QH JC"), (None, "")],
)
def test_trump_bezique(trumps, pair):
    state = melding(NAME, "+QS QD QC QH JS JD JC JH", trumps=trumps, trump_bezique=True)
    pairs = {move for move in legal(state) if len(move.split()) == 3}
    assert pairs == {f"{verb} {pair}" for verb in ("declare", "announce") if pair}
