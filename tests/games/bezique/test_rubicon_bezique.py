import random
from itertools import combinations

import pytest

import brelan
from brelan.games.bezique.parts.melds import Held
from brelan.games.bezique.parts.play import LAID, LEDGER
from brelan.kernel import HAND, SCORE
from brelan.kernel.cards import CLUBS, SPADES
from brelan.mechanics.tricks import TRUMPS
from tests.games.bezique.hands import (
    MELD_VERBS,
    account,
    last_tricks,
    melding,
    packets,
    samples,
    settled,
)
from tests.support import at, legal, play, sees, start

NAME = "rubicon-bezique"
VERBS = MELD_VERBS | {"announce"}
BLANK = "AS AH TD TC 9S 9H 8D 7C 7S"
COURTLY = "KC 7D 7D 7D 7H 7H 7H 8H 8H"


def deal(first, second, then=""):
    return start(NAME, deck=packets(first, second, (3, 3, 3), then))


def test_carte_blanche_scores_until_a_court_card_is_drawn():
    state = deal(BLANK, COURTLY, then="8C 9C JH 9C 9D 9C")
    assert state.results() == [50, 0]
    assert play(state, "play AS; play 7D; pass").results() == [100, 0]
    assert play(state, "play AH; play 7D; pass").results() == [100, 0]
    assert play(state, "play JH; play KC; pass").results() == [100, 0], "too late for either"


def test_both_may_have_carte_blanche_whoever_wins_the_trick():
    state = deal(BLANK, COURTLY.replace("KC", "AC"), then="8C 9C")
    assert play(state, "play 7C; play AC; pass").results() == [100, 100]


def test_who_sees_what():
    state = deal(BLANK, COURTLY, then="8C 9C JH")
    assert set(sees(state, 1, HAND[0]).split()) == {"??"}
    assert all(sorted(hand) == sorted(BLANK.split()) for hand in samples(state, 1, HAND[0]))
    unshown = samples(state, 0, HAND[1], 300)
    assert all(any(card[0] in "KQJ" for card in hand) for hand in unshown)
    play(state, "play AS; play 7D; pass; play AH; play 7D; pass")
    hands = samples(state, 1, HAND[0])
    assert all("8C" in hand and sum(card[0] in "KQJ" for card in hand) == 1 for hand in hands)
    assert not all("JH" in hand for hand in hands)


@pytest.mark.parametrize(
    ("script", "total"),
    [
        (
            "+QS QH QD QC; QS QH QD QC = 60; +QH; no QS1 QH QD1 QC1; play QH1; QS QH QD QC = 60;"
            "play QC1; +QD; QS1 QH2 QD1 QD = 60",
            180,
        ),
        (
            "+KC KC QC QC; KC QC = 20; KC QC = 20; KC1 QC2 = 20; KC2 QC1 = 20;"
            "no KC1 QC1; no KC1 QC2; no KC2 QC1; no KC2 QC2",
            80,
        ),
        ("+KC QC QC; KC QC = 20; KC1 QC = 20", 40),
        (
            "+AH TH KH QH JH; AH TH KH QH JH = 250; +KH; no KH QH1; +QH; KH QH = 40;"
            "play TH1; +TH; AH1 TH KH1 QH1 JH1 = 250",
            540,
        ),
        (
            "+QS JD; QS JD = 40; +JD; no QS1 JD; play JD1; QS JD = 40; play QS; +QS; QS JD = 40",
            120,
        ),
        ("+QS JD; QS JD = 40; play QS; +QS; QS JD = 40; play JD; +JD; QS JD = 40", 120),
        ("+QS JD JD; QS JD = 40; +QS; QS QS JD JD = 500", 540),
        (
            "+QS JD; QS JD = 40; +QS JD; QS QS JD JD = 500; +QS JD; QS QS QS JD JD JD = 1500;"
            "+QS JD; QS QS QS QS JD JD JD JD = 4500",
            6540,
        ),
        (
            "+QS QH QD QC JD KS; announce QS JD; announce KS QS; QS QH QD QC = 60; QS JD = 40;"
            "play JD; KS QS = 20",
            120,
        ),
        (
            "+QS JD QS JD; QS JD = 40; QS JD = 40; no QS1 JD2; QS1 QS2 JD1 JD2 = 500; play QS1;"
            "no QS2 JD1; +QS; QS2 QS JD1 JD2 = 500",
            1080,
        ),
        ("+AS TS KS QS JS; KS QS = 20; AS TS KS QS JS = 150", 170),
        ("+QS QS QS JD JD JD; QS QS JD JD = 500; no QS1 QS JD1 JD; QS JD = 40", 540),
    ],
)
def test_melds(script, total):
    assert at(melding(NAME, script), SCORE[0]) == total


@pytest.mark.parametrize(
    ("script", "trumps"),
    [
        ("+KC QC KS QS; KC QC = 40; KS QS = 20", CLUBS),
        ("+AS TS KS QS JS; AS TS KS QS JS = 250", SPADES),
        ("+KC QC QS JD; announce KC QC; QS JD = 40", None),
    ],
)
def test_making_trumps(script, trumps):
    assert at(melding(NAME, script, trumps=None), TRUMPS) == trumps


def test_with_no_trumps_a_player_who_cannot_follow_plays_anything():
    state = play(last_tricks(start(NAME), "KS 8C", "AD 7H"), "play KS")
    assert legal(state) == {"play AD", "play 7H"}


@pytest.mark.parametrize(
    ("first", "second", "brisques", "results"),
    [
        (1420, 1150, 16, [800, 0]),
        (1550, 1520, 16, [600, 0]),
        (1120, 470, 16, [2800, 0]),
        (1500, 860, 16, [1100, 0]),
        (1500, 860, 13, [3600, 0]),
        (1160, 1070, 22, [0, 600]),
        (1200, 1200, 15, [600, 0]),
        (1200, 1200, 16, [0, 0]),
        (1160, 1080, 20, [0, 0]),
        (700, 50, 16, [2000, 0]),
        (1420, 1000, 0, [900, 0]),  # Exactly 1,000 is safe, and brisques are not needed.
        (500, 480, 22, [0, 2200]),  # Brisques pick the winner; 400 + 500 + 1,300.
    ],
)
def test_settlement(first, second, brisques, results):
    state = settled(NAME, first, second, brisques)
    assert (state.is_over, state.results()) == (True, results)


def test_the_account_shows_the_working():
    assert account(settled(NAME, 1120, 470, 16), 0) == [
        ("Last trick", 50),
        ("1,120 rounded down to hundreds", -20),
        ("Rubicon: the loser's 470, short of 1,000, added in hundreds", 400),
        ("Rubicon: all the brisques, 320, in hundreds", 300),
        ("Bonus for the game, doubled by the rubicon", 1000),
    ]
    assert account(settled(NAME, 1160, 1070, 22), 1) == [
        ("22 brisques, counted to decide the game", 220),
        ("1,290 rounded down to hundreds", -90),
        ("Less the loser's 1,260, in hundreds", -1200),
        ("The margin counts as at least 100", 100),
        ("Bonus for the game", 500),
    ]


def test_earlier_games_do_not_help_across_the_rubicon():
    state = settled(NAME, 1120, 470, 16, deals=2)
    scores = {SCORE[0]: 2800 + 50, SCORE[1]: 1200}
    state = play(last_tricks(state, "8C", "7C", scores), "play 8C; play 7C")
    assert (state.is_over, state.results()) == (True, [2800, 1200 + 100 + 1300])


def _by_the_book(game, t, seat):
    """Every legal meld, found by trying each set of held cards against the rule as written."""
    table, ledger = t[LAID[seat]], t[LEDGER[seat]]
    held = [*table, *(Held(card, -n) for n, card in enumerate(t[HAND[seat]], 1))]
    for meld in game.melds(t):
        fitting = [one for one in held if any(one.card in faces for faces, _ in meld.parts)]
        kin = [(old.level, set(cards)) for old, cards in ledger if old.kind == meld.kind]
        for cards in map(set, combinations(fitting, sum(n for _, n in meld.parts))):
            shared = [(level, old) for level, old in kin if old & cards]
            intact = any(level == meld.level and old <= set(table) for level, old in shared)
            if (
                all(sum(one.card in faces for one in cards) == n for faces, n in meld.parts)
                and all(level <= meld.level and old != cards for level, old in shared)
                and (meld.name.lower().endswith("marriage") or not intact)
            ):
                yield meld, [Held(one.card, max(0, one.copy)) for one in cards]


def test_the_melds_offered_are_those_that_trying_every_set_finds():
    game, found = brelan.load(NAME), 0

    def key(meld, cards, ledger):
        pasts = ([n for n, old in enumerate(ledger) if one in old.cards] for one in cards)
        looks = ((one.card, bool(one.copy), *past) for one, past in zip(cards, pasts, strict=True))
        return meld.points, *sorted(looks)

    for seed in range(8):
        state, rng = game.new_state(seed=seed), random.Random(seed)
        while not state.is_over:
            moves, t = state.legal_moves(), state.table
            offered = [move for move in moves if move.verb == "declare"]
            if "pass" in moves:
                ledger, found = t[LEDGER[state.turn]], found + len(offered)
                expected = {key(*each, ledger) for each in _by_the_book(game, t, state.turn)}
                assert sorted(key(*move.value, ledger) for move in offered) == sorted(expected)
            junk = [move for move in moves if move[5:6] in tuple("T987")]
            state.apply(rng.choice(offered or junk or moves))
    assert found > 100
