import pytest

import brelan
from brelan.games.bezique.parts.play import TABLE
from brelan.kernel import HAND, SCORE, STOCK
from brelan.kernel.cards import DIAMONDS, HEARTS
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRICK, TRUMPS, WON
from brelan.scene.drawing import draw_scene
from tests.games.bezique.hands import (
    MELD_VERBS,
    go_on,
    last_tricks,
    melding,
    packets,
    samples,
)
from tests.support import at, legal, play, play_out, position, sees, start

VERBS = MELD_VERBS | {"announce", "dix"}
WEAK = "7C 7C 8C 8C 7S 7S 8S 8S"


def deal(hand, then="9H", other=WEAK, **options):
    return start("bezique", deck=packets(hand, other, (3, 3, 2), then), **options)


def test_one_meld_scores_on_a_trick_and_the_others_wait():
    state = play(deal("JD JS JH JC KS QS AC 9D"), "play AC; play 7C")
    play(state, "announce KS QS; announce QS JD; declare JD JS JH JC")
    assert state.results() == [40, 0]
    assert draw_scene(state.view(1)).seats[0].notes[0] == "To score: bezique 40, marriage 20"
    lapsed = play(state.copy(), "play JD1; play 7C")
    assert "declare QS JD" not in legal(lapsed)
    play(state, "play JC1; play 7C; declare QS1 JD1; play JH1; play 8C; declare KS1 QS1")
    assert state.results() == [100, 0]


@pytest.mark.parametrize(
    "script",
    [
        "+KH QH; KH QH = 40; +AH TH JH; AH TH KH QH JH = 250; +KH; no KH QH1; +QH; KH QH = 40",
        "+AS AS AH AD; AS AS AH AD = 100; play AS1; +AC; no AS2 AH1 AD1 AC;"
        "+AH AD AC; AH AD AC AC = 100",
        "+QS JD; QS JD = 40; +QS JD; QS1 JD1 QS JD = 500",
        "+QS QS JD JD; QS QS JD JD = 500; no QS JD",
        "+AH TH KH QH JH; AH TH KH QH JH = 250; no KH QH",
        "+JD JS JH JC; JD JS JH JC = 40; play JS; play JH; play JC;"
        "+QS QH QD QC; QS QH QD QC = 60; QS JD = 40",
        "+QS JD; QS JD = 40; +QS JD; QS JD = 40; no QS1 QS2 JD1 JD2",
        "+AS TS KS QS JS; no AS TS KS QS JS; KS QS = 20",
        "+KS KS KH KD TS TS TH TD; KS KS KH KD = 80; no TS TS TH TD",
    ],
)
def test_melds(script):
    melding("bezique", script)


def test_the_dix_takes_the_turn_up_which_waits_a_trick():
    state = play(deal("7H 7H QH AC AC AS 9D 9D", then="KH 9C 9C 9S 9S"), "play AC; play 7C; dix")
    assert (state.results(), at(state, TURN_UP)) == ([10, 0], "7H")
    with pytest.raises(brelan.IllegalMove, match="until you win another trick"):
        state.apply("declare KH QH")
    play(state, "pass; play AC; play 7C; declare KH QH; play AS; play 7S; dix")
    assert (state.results(), at(state, TURN_UP)) == ([60, 0], "7H")
    assert at(state, TABLE[0]) == "7H QH KH"
    assert "dix" not in legal(state)
    assert "KH" not in at(state, HAND[0])


@pytest.mark.parametrize(("together", "verb"), [(True, "declare"), (False, "play")])
def test_a_dix_with_a_meld(together, verb):
    state = deal("7H KS QS AC 9C 9S 9D 9D", dix_with_meld=together)
    assert play(state, "play AC; play 7C; dix").legal_moves()[0].verb == verb


def test_a_turned_seven_scores_for_the_dealer_and_a_played_one_for_nobody():
    state = deal("7H KS QS AC 9C 9S 9D 9D", then="7H")
    assert play(state, "play 7H; play 7C").results() == [0, 10]


def test_without_a_turn_up_the_first_marriage_makes_trumps():
    other = "AD 7D 8C 8C 7S 7S 8S 8S"
    state = deal("7C KD QD KS QS 7D AC AC", other=other, turn_up=False)
    assert len(at(state, STOCK).split()) == 48
    play(state, "play 7C; play AD; announce KS QS")
    assert at(state, TRUMPS) is None
    play(state, "declare KD QD; play AC; play 8C")
    assert (at(state, TRUMPS), "dix" in legal(state)) == (DIAMONDS, False)
    assert play(state, "declare KS QS").results() == [60, 0]


def test_without_a_turn_up_a_sequence_makes_trumps_too():
    script = "+AD TD KD QD JD AS TS KS QS JS; AD TD KD QD JD = 250; no AS TS KS QS JS"
    assert at(melding("bezique", script, trumps=None, turn_up=False), TRUMPS) == DIAMONDS


def test_announcing_can_be_switched_off():
    assert legal(melding("bezique", "+KS QS", announce=False)) == {"declare KS QS", "pass"}


@pytest.mark.parametrize(
    ("lead", "answer", "winner"), [("TC", "KC", 0), ("TC", "TC", 0), ("TC", "AC", 1),
    ("9C", "AD", 0), ("AC", "8H", 1), ("8H", "AS", 0)],
)  # fmt: skip
def test_who_wins_a_trick(lead, answer, winner):
    state = position(deal("9D 9D 9S 9S 9C 9C JC JC"), {HAND[0]: lead, HAND[1]: f"{answer} 7C 7H"})
    play(state, f"play {lead}; play {answer}")
    assert (state.turn, "pass" in legal(state)) == (winner, True)


@pytest.mark.parametrize(
    ("held", "allowed"),
    [("AS 9S 7H", "AS"), ("KS 9S 7H", "KS 9S"), ("AD 7H", "7H"), ("AD 9C", "AD 9C")],
)
def test_the_last_tricks(held, allowed):
    state = play(last_tricks(start("bezique"), "KS 8C 8C", held, {TRUMPS: HEARTS}), "play KS")
    assert legal(state) == {f"play {card}" for card in allowed.split()}


def ending(scores=(0, 0), **options):
    places = {WON[1]: "AC AC AD AD AH AH AS", SCORE[0]: scores[0], SCORE[1]: scores[1]}
    state = last_tricks(start("bezique", **options), "8C", "7C", places)
    return play(state, "play 8C; play 7C")


def test_brisques_and_the_last_trick_make_170():
    state = ending(target=0)
    assert (state.is_over, state.results()) == (True, [100, 70])


@pytest.mark.parametrize(
    ("scores", "over"), [((1390, 0), False), ((1400, 0), True), ((1400, 1430), False)]
)
def test_the_target_needs_a_clear_winner(scores, over):
    assert ending(scores).is_over == over


def test_the_stock_lasts_24_tricks_and_the_loser_of_the_last_takes_the_turn_up():
    state, chances = deal("KS QS AC 9C 9S 9D 9D JC", target=0), 0
    play(state, "play AC; play 7C; declare KS QS")
    while at(state, STOCK):
        winner, chances = state.turn, chances + ("pass" in legal(state))
        state.apply("pass" if "pass" in legal(state) else state.legal_moves()[0])
    assert (chances + 1, at(state, TABLE[0]), at(state, TURN_UP)) == (24, "", "")
    assert {"KS", "QS"} <= set(at(state, HAND[0]).split())
    assert "9H" in at(state, HAND[1 - winner])
    assert sum(play_out(state).results()) == 190


def test_a_table_card_takes_its_number_only_beside_a_twin_but_always_answers_to_it():
    state = play(melding("bezique", "+QS JD; QS JD = 40; +JD"), "pass")
    assert legal(state) == {"play QS", "play JD", "play JD1"}
    for typed, left in (("QS", "JD"), ("Q♠1", "JD"), ("jd1", "QS"), ("JD", "JD QS")):
        assert at(play(state.copy(), f"play {typed}"), TABLE[0]) == left
    for typed, why in (("QS2", "has the number 2"), ("KC", "do not hold K♣")):
        with pytest.raises(brelan.IllegalMove, match=why):
            state.apply(f"play {typed}")


def test_numbers_may_be_left_out_where_only_one_meld_is_meant():
    state = melding("bezique", "+QS JD; QS JD = 40; +QS JD")
    assert go_on(state, "QS QS JD JD = 500").results()[0] == 540
    with pytest.raises(brelan.IllegalMove):
        state.apply("declare QS1 QS1 JD1 JD")
    twins = play(go_on(state, "QS JD = 40"), "pass")
    with pytest.raises(brelan.IllegalMove, match="which twin you mean: play QS1 or play QS2"):
        twins.apply("play QS")


def test_who_sees_what():
    state = deal("7H KS QS AC AC 9S 9D 9D", then="TH 8D 8H")
    assert sees(state, 1, HAND[0]) == sees(state, None, HAND[1]) == " ".join(["??"] * 8)
    play(state, "play AC; play 7C; dix; declare KS QS")
    assert sees(state, 1, TABLE[0]) == "QS KS"
    assert sees(state, None, WON[0]) == "AC 7C"
    assert set(sees(state, 0, STOCK).split()) == {"??"}
    hands = samples(state, 1, HAND[0])
    assert all("TH" in hand for hand in hands), "everyone saw the turn-up taken"
    assert not all("8D" in hand for hand in hands), "nobody saw the card drawn"


def test_not_following_in_the_last_tricks_shows_a_spectator_the_void():
    state = brelan.load("bezique", target=0).new_state(seed=1)
    while True:
        seat, led, move = state.turn, at(state, TRICK), state.legal_moves()[0]
        is_void = led and not at(state, STOCK) and led[-1] != move[-1]
        state.apply(move)
        if is_void:
            break
    assert led[-1] in at(state, HAND[1 - seat]), "the suit is still there to be dealt"
    assert not any(led[-1] in "".join(hand) for hand in samples(state, None, HAND[seat]))
