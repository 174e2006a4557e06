"""The second tutorial's own code, and a betting game, written in `brelan.rules` alone."""

import re
from pathlib import Path

import pytest

import brelan
from brelan.kernel.cards import parse, suit
from brelan.rules import HAND
from tests.games.test_plug_ins import install  # noqa: F401
from tests.support import dealt, legal, play, play_out

TUTORIAL = (Path(__file__).parents[2] / "docs" / "a-trick-game.md").read_text("utf-8")
CODE = re.search("```python\n(.*?)```", TUTORIAL, re.DOTALL)[1]
RANKS = "AKQJT98765432"
ONE_SUIT_EACH = dealt(*(" ".join(rank + letter for rank in RANKS) for letter in "SHDC"))
TWO_STREETS = """
from brelan.rules import LIVE, Vying, deal_each

class TwoStreets(Vying):
    id, name, summary, seats, usual_seats = "two-streets", "Two Streets", "Bet twice.", (2, 3), 2
    hand_size = 3

    def deal(self, t):
        return self.ante_up, self.deal_hands, self.opening_round, self.last_cards, self.showdown

    def last_cards(self, t):
        deal_each(t, 2, t[LIVE])
        return self.bet(t, self.limits[1], t.eldest)
"""


@pytest.fixture(autouse=True)
def games(install):  # noqa: F811
    points = "[brelan.games]\ntarneeb = tarneeb:Tarneeb\ntwo-streets = streets:TwoStreets"
    install("more-games", points, tarneeb=CODE, streets=TWO_STREETS)


def tarneeb(deck, moves, **options):
    return play(brelan.load("tarneeb", deals=1, **options).new_state(1, deck), moves)


def test_the_tutorial_is_short_and_uses_only_public_names():
    assert len(CODE.splitlines()) < 80
    assert re.findall(r"^from (brelan\S*) import (\w+)", CODE, re.MULTILINE) == [
        ("brelan", "rules"),
        ("brelan.rules", "CONTRACT"),
    ]
    assert set(re.findall(r"\brules\.(\w+)", CODE)) <= set(brelan.rules.__all__)


def test_partners_share_a_bid_that_is_made():
    state = tarneeb(ONE_SUIT_EACH, "pass; bid 7")
    assert legal(state) == {"pass", *(f"bid {n}" for n in range(8, 14))}
    assert play_out(play(state, "bid 8; pass; name spades")).results() == [13, 0, 13, 0]


def test_a_failed_bid_is_lost_and_the_defenders_score():
    state = tarneeb(ONE_SUIT_EACH, "bid 9; pass; pass; pass; name hearts")
    assert play_out(state).results() == [-9, 13, -9, 13]


def test_a_rule_for_the_lead_is_kept_and_explained():
    opening = "bid 7; pass; pass; pass; name spades"
    deck = dealt("AS 2H", "3H 4H", "5H 6H", "7H 8H")
    assert "play AS" in legal(tarneeb(deck, opening))
    state = tarneeb(deck, opening, break_trumps=True)
    with pytest.raises(brelan.IllegalMove, match="until one has been played"):
        state.apply("play AS")
    assert "play AS" in legal(tarneeb(ONE_SUIT_EACH, opening, break_trumps=True))


def test_no_sample_gives_a_player_a_suit_that_he_has_shown_out_of():
    state = tarneeb(ONE_SUIT_EACH, "pass; bid 7; pass; pass; name hearts; play AH; play 2D")
    (heart,) = parse("AH")
    for seed in range(200):
        hand = state.view(3).sample(seed).table[HAND[2]]
        assert suit(heart) not in map(suit, hand)


def test_a_betting_game_has_both_limits_and_a_showdown():
    deck = dealt("AS AH 2C 3D 9H", "KS KH 4C 5D 8H")
    state = play(brelan.load("two-streets", deals=1).new_state(1, deck), "bet 2; call; bet 4; call")
    assert state.results() == [7, -7]


@pytest.mark.parametrize("name", ["tarneeb", "two-streets"])
def test_bots_finish_a_match_and_its_record_restores(name):
    state = play_out(brelan.load(name, deals=1).new_state(seed=3), "steady")
    assert brelan.Record.from_json(state.record().to_json()).restore().is_over
