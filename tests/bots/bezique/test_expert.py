import random
from functools import cache
from itertools import product

import pytest

import brelan
from brelan.bots import advise, second_opinion
from brelan.bots.bezique.expert.inference import Inference
from brelan.bots.bezique.expert.stock_play import StockPlay
from brelan.bots.bezique.rollout import Player
from brelan.bots.card_counting import binomial_tail
from brelan.bots.expert import expert_for
from brelan.games.bezique.parts.play import Declare, PlayCard
from brelan.kernel import HAND, SCORE, STOCK
from brelan.kernel.cards import HEARTS, TEN, card, rank
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRICK, TRUMPS, WON
from tests.games.bezique.hands import last_tricks, melding
from tests.support import play, position, start


def advice(state, effort=60_000):
    return advise(state.view(state.turn), 0, effort=effort)


def to_play(hand, lead="", name="bezique", stock=None, trumps=HEARTS):
    state = start(name)
    places = {HAND[0]: hand, HAND[1]: "", TRICK: lead, TRUMPS: trumps}
    places |= {TURN_UP: "9H"} if state.table[TURN_UP] else {}
    state = position(state, places, PlayCard(0, ()))
    state.table.draw(STOCK, HAND[1], len(hand.split()) - bool(lead))
    return with_stock(state, stock) if stock else state


def with_stock(state, cards):
    state.table.draw(STOCK, WON[1], len(state.table[STOCK]) - cards)
    return state


def late(hand, lead, theirs, stock):
    """Seat 0 is to play, hearts are trumps, and every other card is gone."""
    state = start("bezique", deals=1)
    places = {HAND[0]: hand, TRICK: lead, HAND[1]: theirs, TRUMPS: HEARTS, TURN_UP: "7H"}
    return left_to_draw(position(state, places), stock)


def left_to_draw(state, stock):
    state = position(state, {WON[0]: stock}, PlayCard(0, ()))
    state.table.move_all(STOCK, WON[1])
    state.table.move_all(WON[0], STOCK)
    return state


def stock_play(view):
    return StockPlay(view, view.seat, expert_for(view.game).weights)


def estimated(state):
    plays = stock_play(state.view(0)).plays(list(state.legal_moves()))
    return max(plays, key=lambda move: plays[move].value)


def by_the_engine(state):
    """What each move comes to for the seat on turn, by plain minimax over the real rules."""
    me, seen = state.turn, {}

    def value(state):
        if state.is_over:
            return state.results()[me] - state.results()[1 - me]
        t = state.table
        key = state.turn, t[HAND[0]], t[HAND[1]], t[TRICK], t.game.card_points(t[WON[0]])
        if key not in seen:
            seen[key] = (max if state.turn == me else min)(after(state).values())
        return seen[key]

    def after(state):
        return {move: value(play(state.copy(), move)) for move in state.legal_moves()}

    t = state.table
    had = [t[SCORE[seat]] + t.game.card_points(t[WON[seat]]) for seat in (me, 1 - me)]
    return {move: lead - had[0] + had[1] for move, lead in after(state).items()}


@pytest.mark.parametrize(
    ("name", "options"), [("bezique", {}), ("binochle", {}), ("binochle", {"must_win": "trumps"})]
)
def test_the_last_tricks_agree_with_minimax_over_the_rules(name, options):
    compared = 0
    for seed in range(14):
        state, rng = brelan.load(name, deals=1, **options).new_state(seed=seed), random.Random(seed)
        while (
            len(state.table[HAND[0]] + state.table[HAND[1]]) > 10 + seed % 2 or (state.table[STOCK])
        ):
            state.apply(rng.choice(state.legal_moves()))
        if len(state.legal_moves()) > 1:
            found = advice(state)
            assert found.exact
            assert {each.move: each.value for each in found.moves} == by_the_engine(state)
            compared += 1
    assert compared > 7


def test_it_keeps_the_trump_that_takes_the_last_trick():
    found = advice(last_tricks(start("six-pack-bezique"), "AH 7C", "KH 8C", {TRUMPS: HEARTS}))
    assert [(each.move, each.value) for each in found.moves] == [
        ("play 7C", 250),
        ("play AH", -250),
    ]
    assert found.reason.startswith("With best play you gain 250")


@pytest.mark.parametrize(("lead", "best"), [(100, 70), (2000, 50)])
def test_brisques_count_at_rubicon_only_in_a_close_game(lead, best):
    places = {TRUMPS: HEARTS, SCORE[0]: 1500 + lead, SCORE[1]: 1500}
    state = last_tricks(start("rubicon-bezique"), "AH AC", "7H 7C", places)
    assert advice(state).moves[0].value == best


def test_an_ending_too_long_for_the_effort_is_not_called_exact():
    state, rng = start("binochle"), random.Random(1)
    while state.table[STOCK]:
        state.apply(rng.choice(state.legal_moves()))
    assert not advice(state, 300).exact


def test_the_search_keeps_a_trump_where_there_is_no_meld_to_stop():
    unseen = ["8H", "AC", "AS", "9S"]
    deals = [
        late("9H TC TS 8D", "9D", " ".join(unseen[:n] + unseen[n + 1 :]), unseen[n])
        for n in range(4)
    ]
    first, found = estimated(deals[0]), advice(deals[0])
    assert first == "play 9H" != found.move
    gaps = [values[found.move] - values[first] for values in map(by_the_engine, deals)]
    assert min(gaps) >= 0 < max(gaps)
    assert found.unit == "points gained in the rest of the deal"
    assert found.reason == "Let this trick go: the loser takes the turn-up, 7♥."


def test_the_search_plays_out_a_meld_that_scores_again():
    state = melding("six-pack-bezique", "+AH AH AH AH; AH AH AH AH = 1000; +AH 7C 8D")
    view = left_to_draw(position(state, {HAND[1]: "7S 7S 8S 8S 9S 9S 7D"}), "7D 8D 9D 9D").view(0)
    (club,) = (move for move in view.legal_moves() if move == "play 7C")
    values = {each.move: each.value for each in second_opinion(view, club, 0, 5000).moves}
    # At the next trick the aces score 1,000 again, and the only trumps take the last for 250.
    assert values[club] == pytest.approx(1250, abs=5)


@pytest.mark.parametrize("name", ["bezique", "binochle", "rubicon-bezique", "eight-pack-bezique"])
def test_a_hand_in_a_rollout_finds_the_melds_that_the_rules_do(name):
    game, rng, declared = brelan.load(name), random.Random(1), 0
    melds = game.melds(position(start(name), {TRUMPS: HEARTS}).table)
    for _ in range(6):
        pack = [face for face in game.pack.cards if rank(face) >= TEN]
        rng.shuffle(pack)
        player = Player(game.reuse(bytes(pack[:10]), (), ()), melds, bytes(pack[10:]))
        for drawn in pack[10:40]:
            player.play(rng.choice(player.cards))
            hand = bytes(one.card for one in player.cards if not one.copy)
            holding = game.reuse(hand, [one for one in player.cards if one.copy], player.ledger)
            points = [way.meld.points for way in holding.declarations(melds)]
            assert [way.meld.points for way in player.ready[:1]] == points[:1]
            if points and rng.random() < 0.5:
                declared += player.declare() > 0
            player.draw(drawn)
    assert declared > 15


@pytest.mark.parametrize(
    ("name", "options", "script", "points"),
    [
        ("bezique", {}, "+QS JD; QS JD = 40; +QS JD", 500),
        ("bezique", {}, "+QS JD; QS JD = 40; +QS JD KS", 500),
        ("binochle", {"bonus_melds": True}, "+QS JD; QS JD = 40; +QS JD", 300),
        ("binochle", {}, "+QS QS JD JD", 80),
        ("binochle", {}, "+QS QS JD", 40),
        ("eight-pack-bezique", {}, "+QH QH QH QS QS; QH QH QH QS = 60; +QH QD", 600),
    ],
)
def test_it_never_sits_on_a_meld(name, options, script, points):
    move = advice(melding(name, script, **options)).move
    assert move.verb == "declare"
    assert move.value.meld.points == points


def test_it_does_not_break_a_meld_in_hand_for_one_not_yet_drawn():
    state = melding("bezique", "+QS JD; QS JD = 40; +KH QH; KH QH = 40; +TH JH AH QS")
    state = position(state, {HAND[1]: "AC AC KC KC AD AD AS AS"}, PlayCard(0, ()))
    assert advice(state).move in ("play QS", "play QS1", "play JD")


def test_it_leads_a_worthless_card_before_a_ten():
    assert advice(to_play("AH KH QH TC 8C 7C 8S 7S")).move in ("play 7C", "play 7S")


def test_it_says_why_a_top_card_is_led():
    state = position(to_play("TC AS AS KH QS QS TH AH"), {WON[1]: "AC AC"})
    assert (
        advice(state).reason == "Nothing in clubs can beat it, so it banks 10 unless it is trumped."
    )


def test_it_says_that_a_meld_is_waiting():
    found = advice(to_play("KS QS AH TH KH 9C 7D 8D", lead="TC"))
    assert found.reason.startswith("The marriage in spades can wait for a trick that costs less")


def test_it_names_no_plan_for_a_single_card():
    assert "play for" not in advice(to_play("AH 7C 8C 9C 7S 8S 7D 8D")).reason


@pytest.mark.parametrize(
    ("script", "end"),
    [("+AH TH QH JH TC", "."), ("+AH TH KH QH JH TC; AH TH KH QH JH = 250", " again.")],
)
def test_a_plan_says_when_its_meld_has_scored_before(script, end):
    state = play(melding("six-pack-bezique", script), "pass")
    assert advice(state).reason.endswith(f"while you play for the trump sequence{end}")


def test_it_does_not_play_for_a_marriage_that_it_would_not_declare():
    hand = "TH KH JH KC QC AH 9S 8S 7D"
    assert advice(melding("rubicon-bezique", f"+{hand[:-3]}", trumps=None)).move == "pass"
    found = advice(to_play(hand, name="rubicon-bezique", trumps=None))
    assert "declare" not in found.reason
    assert found.reason.endswith("the sequence in hearts.")


def test_it_keeps_the_suit_that_it_means_to_make_trumps():
    hand = "AH KH QH QH JH JH JH KC KC QC JC AD"
    assert advice(to_play(hand, "7S", "six-pack-bezique", trumps=None)).move[-1] != "H"


def test_a_lead_from_a_meld_tells_of_a_card_to_replace_it():
    state = melding("six-pack-bezique", "+AH TH KH QH JH 7C; AH TH KH QH JH = 250")
    told, other = (play(state.copy(), f"pass; play {led}").view(1) for led in ("JH", "7C"))
    assert stock_play(told).threat.name == "Trump sequence"
    assert stock_play(other).threat is None
    assert Inference(told, 1).lacks(frozenset([card("JH")])) < Inference(other, 1).lacks(
        frozenset([card("JH")])
    )


def test_the_odds_of_drawing_agree_with_a_count_of_cases():
    draws = [sum(case) for case in product((1, 0, 0, 0), repeat=5)]
    chance = sum(got >= 2 for got in draws) / len(draws)
    spare = sum(max(0, got - 2) for got in draws) / len(draws)
    assert binomial_tail(2, 5, 25) == pytest.approx((chance, spare))


@cache
def midway():
    state = start("six-pack-bezique", seed=3)
    steady = brelan.bot("steady", state.game, 0)
    while len(state.table[STOCK]) > 100:
        state.apply(steady.choose(state.view(state.turn)))
    return state


def test_its_inference_fills_the_stock_and_puts_the_good_cards_in_the_other_hand():
    inference = Inference(midway().view(0), 0)
    stocked = sum(inference.in_stock[face] * copies for face, copies in inference.unseen.items())
    assert stocked == pytest.approx(len(midway().table[STOCK]), abs=0.01)
    assert inference.in_stock[card("QS")] < min(inference.in_stock[card(c)] for c in ("8C", "8D"))


def test_it_remembers_the_card_taken_for_the_dix():
    places = {TURN_UP: "AH", TRUMPS: HEARTS, HAND[1]: "7H 8C", HAND[0]: "9C 9D"}
    state = play(position(start("bezique"), places, Declare(1)), "dix")
    assert Inference(state.view(0), 0).known == {card("AH"): 1}


def test_it_spends_a_trump_to_declare():
    found = advice(to_play("QS QS JD JD 8H 7D 8D 9D", lead="9C"))
    assert found.move == "play 8H"
    assert found.reason == "It takes the trick, and you have the double bezique to declare for 500."


def test_it_saves_a_ten_when_it_can():
    assert advice(to_play("TC QS JS 9S 8S 7D 8D 9D", lead="9C")).move == "play TC"


def test_it_gives_up_a_meld_whose_cards_are_gone():
    hand = "QS QS AC AD AS KH QH JD"
    assert advice(to_play(hand, lead="AH")).move != "play QS"
    state = position(to_play(hand, lead="AH"), {WON[1]: "JD"})
    assert advice(state).move == "play QS"


def test_it_keeps_the_cards_for_a_great_bezique_from_the_start():
    state = to_play("QS QS QS JD JD JD KC KD KS AC AD AS", lead="AH", name="six-pack-bezique")
    assert advice(state).move not in ("play QS", "play JD")


def test_it_climbs_to_the_double_bezique_only_while_there_is_time():
    state = melding("bezique", "+QS QS JD JD")
    assert advice(state).move == "declare QS JD"
    assert advice(with_stock(state, 1)).move == "declare QS QS JD JD"


def test_it_makes_its_long_suit_trumps():
    state = melding("six-pack-bezique", "+KC QC KD QD AD AD TD", trumps=None)
    assert advice(state).move == "declare KD QD"


def test_it_plays_from_a_meld_to_score_it_again():
    state = melding("six-pack-bezique", "+AH AH AH AH; AH AH AH AH = 1000; +AH 7C 8D")
    found = advice(play(with_stock(state, 4), "pass"))
    assert found.move == "play AH1"
    assert "four trump aces again" in found.reason


@pytest.mark.parametrize(("score", "calls"), [(979, True), (978, False)])
def test_it_calls_out_only_when_it_is_out(score, calls):
    state = position(start("binochle", calling_out=True), {SCORE[0]: score, WON[0]: "AC TC"})
    assert (advice(state).move == "call out") == calls


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("bezique", {"turn_up": False}),
        ("bezique", {"dix_with_meld": False}),
        ("binochle", {"pack": 64, "bonus_melds": True, "calling_out": True}),
        ("rubicon-bezique", {}),
        ("eight-pack-bezique", {"lift": True, "trump_bezique": True}),
    ],
)
def test_it_rates_whatever_move_was_made(name, options):
    state, rng = brelan.load(name, deals=1, **options).new_state(seed=2), random.Random(2)
    while not state.is_over:
        made = rng.choice(state.legal_moves())
        found = second_opinion(state.view(state.turn), made, 0, 100)
        values = {each.move: each.value for each in found.moves}
        assert found.reason.endswith(".")
        assert values[found.move] is None or values[made] <= values[found.move]
        state.apply(found.move)
