import gzip
from pathlib import Path

import pytest
from msgspec.structs import replace

import brelan
from brelan.kernel import CHIPS, HAND, POT, STOCK
from brelan.mechanics.dealing import MUCK, TURN_UP
from tests.games.tricks.hands import deal, finish_deal, lay, playable, sampled
from tests.support import at, legal, play, position, sees, start

VERBS = {"stay", "drop", "discard", "draw", "stand", "play"}
LOW = "2C 3C 4C 5C 6C"


def all_in(*hands, then="7H", **options):
    state = deal("bourre", *hands, then=then, **options)
    return play(state, ";".join(["stay"] * len(hands) + ["stand"] * len(hands)))


@pytest.mark.parametrize(
    ("hand", "allowed"),
    [("KS 4S 2H 8D 7C", {"KS"}), ("2H 8D 7C 9C TC", {"2H"}), ("3S 4S 2H 8D 7C", {"3S", "4S"})],
)
def test_following(hand, allowed):
    assert playable(lay(all_in("9S 2D 3D 4D 5D", hand), "9S")) == allowed


def test_a_top_trump_must_be_led_every_time():
    state = all_in("KH QH 3H AS 2D", LOW)
    assert playable(state) == {"KH"}
    with pytest.raises(brelan.IllegalMove, match="must lead your highest trump"):
        state.apply("play AS")
    assert playable(lay(state, "KH 2C")) == {"QH"}
    assert playable(lay(state, "QH 3C")) == {"3H", "AS", "2D"}


@pytest.mark.parametrize(("style", "trumps"), [("classic", {"3H", "9H"}), ("louisiana", {"9H"})])
def test_after_a_ruff(style, trumps):
    hands = "9S 2D 3D 4D 5D", "5H 2C 3C 4C 5C", "KS 4S 6C 7C 8C", "9C TC JC 3H 9H"
    state = lay(all_in(*hands, style=style), "9S 5H")
    assert playable(state) == {"KS", "4S"}
    assert playable(lay(state, "4S")) == trumps


@pytest.mark.parametrize(("cap", "penalty"), [(None, 5), (2, 2)])
def test_taking_no_trick_costs_the_pot_and_the_next_ante(cap, penalty):
    hands = "AS KS QS 2D 3D", "2S 3S 4S AD KD", LOW, "7C 8C 9C TC JC", "5D 6D 7D 8D 9D"
    state = deal("bourre", *hands, then="7H", pot_cap=cap)
    play(state, "stay; stay; stay; drop; drop; stand; stand; stand")
    lay(state, "AS 2S 2C, KS 3S 3C, QS 4S 4C, 2D KD 5C, AD 6C 3D")
    assert state.results() == [3, -2, -2 - penalty, -2, -2]
    assert at(state, POT) == penalty + 5


@pytest.mark.parametrize(
    ("options", "pot"), [({}, 4), ({"excuse_bourred": True}, 3), ({"style": "louisiana"}, 3)]
)
def test_a_bourre_doubles_the_pot_unless_the_ante_is_excused(options, pot):
    hands = ("AS KS QS JS TS", "2D 3D 4D 5D 6D")
    state = all_in(*(hands[::-1] if "style" in options else hands), **options)
    assert at(finish_deal(state), POT) == pot


def test_a_bourred_player_who_cannot_ante_is_out():
    state = finish_deal(all_in("AS KS QS JS TS", "2D 3D 4D 5D 6D", chips=3))
    assert (state.is_over, state.results()) == (True, [2, -2])


def test_a_record_of_revision_1_restores_only_with_the_ante_excused():
    data = gzip.decompress(Path(__file__).with_name("bourre_revision_1.jsonl.gz").read_bytes())
    record = brelan.Record.from_json(data)
    assert (record.revision, record.restore().results()) == (1, list(record.outcome.results))
    with pytest.raises(brelan.BrelanError, match=r"move \d+"):
        replace(record, revision=2).restore()


TIE = "AS KS 2D 3D 2C", "2S 3S AD KD 3C", "4S 5S 4D 5D 7H"
TIE_PLAY = "AS 2S 4S, KS 3S 5S, 2D KD 4D, AD 5D 3D, 3C 7H 2C"


def test_a_tie_shares_the_pot_and_leaves_the_odd_chip():
    state = lay(all_in(*TIE, then="8H", ante=3), TIE_PLAY)
    assert (state.results(), at(state, POT)) == ([-3 + 4 - 3, -3 + 4 - 3, -6], 1 + 9)


def test_louisiana_turns_the_dealers_card_and_carries_a_tie_over():
    state = all_in(*TIE, then="8S", style="louisiana", ante=3)
    assert at(state, TURN_UP) == ""
    assert all("7H" in hand for hand in sampled(state, 0, 2))
    lay(state, TIE_PLAY)
    assert (state.results(), at(state, POT)) == ([-3, -3, -6], 9 + 3)
    assert (
        len(playable(all_in("AH 2D 3D 4D 5D", "2C 3C 4C 5C 7H", then="", style="louisiana"))) == 5
    )


def test_a_lone_stayer_wins_and_an_empty_table_carries_the_pot():
    assert play(start("bourre", 3, deals=1), "drop; stay; drop").results() == [-1, 2, -1]
    assert at(play(start("bourre", 3, ante=2), "drop; drop; drop"), POT) == 12


def test_the_stock_is_remade_without_a_players_own_discards():
    state = play(start("bourre", 7), ";".join(["stay"] * 7))
    for seat in range(7):
        thrown = state.view(seat).hand
        play(state, f"discard {' '.join(thrown)}; draw")
        assert len(set(state.view(seat).hand) - set(thrown)) == 5


def test_a_player_who_cannot_ante_sits_out_and_two_are_needed():
    state = play(position(start("bourre", 3), {CHIPS[1]: 0}), "drop; drop; drop")
    assert (at(state, HAND[1]), state.is_over) == ("", False)
    assert finish_deal(start("bourre", 2, chips=1), -1).is_over
    with pytest.raises(brelan.BrelanError, match="ante cannot be more than chips"):
        brelan.load("bourre", ante=5, chips=4)


def test_who_sees_what():
    state = deal("bourre", "9S 2D 3D 4D 5D", "3S 2H 8D 7C 9C", LOW, then="7H TD")
    play(state, "stay; stay; drop; discard 2D; draw; stand")
    assert sees(state, None, TURN_UP) == "7H"
    assert set(sees(state, 0, MUCK).split() + sees(state, 0, STOCK).split()) == {"??"}
    assert legal(state) == {f"play {card}" for card in ("9S", "TD", "3D", "4D", "5D")}
    lay(state, "9S 3S")
    assert all(hand.isdisjoint({"AH", "KH", "QH", "7H"}) for hand in sampled(state, 1, 0))
    assert all(
        hand.isdisjoint({"TS", "JS", "QS", "KS", "AS", "2D"}) for hand in sampled(state, 0, 1)
    )
