"""What must hold of the bots and their advice in every game."""

import hashlib
import random
import re

import pytest

import brelan
from brelan.bots import second_opinion
from brelan.check.playouts import Playout
from brelan.check.secrets import comparable
from brelan.check.twins import Twins
from brelan.games import catalogue
from brelan.kernel import Amount, Ask, Choice, Pick, events, races
from brelan.kernel.places import eye
from brelan.mechanics.calls import CALLS, Call

EFFORT = 300
WORDING = {
    events.Said: ("text", "call", "moment"),
    events.Moved: ("says",),
    events.Paid: ("why",),
    events.Scored: ("why",),
    Choice: ("label", "hint"),
    Pick: ("label",),
    Amount: ("label", "hint"),
    races.Call: ("label", "hint"),
    races.Race: ("advice",),
}


def played(game, seed):
    """A deal played mostly by steady, and one real decision of each kind in it."""
    rng, steady = random.Random(seed), brelan.bot("steady", game, seed)
    playout, kinds = Playout(game, seed).begin(), {}
    while not (state := playout.positions[-1]).is_over and state.move_number < 400:
        moves = state.legal_moves()
        if moves[1:]:
            kinds.setdefault((type(state.ask), moves[0].verb), []).append(state)
        stray = rng.random() < 0.1 and moves[-1] != "resign"
        playout.apply(rng.choice(moves) if stray else steady.choose(playout.state.view(state.turn)))
    return playout, [rng.choice(states) for states in kinds.values()]


def ends_of_the_table(game_id):
    players = catalogue.entry(game_id).players
    return [brelan.load(game_id, n, deals=1) for n in dict.fromkeys((players[0], players[-1]))]


def twin_of(state, twins, rng):
    """The same moves from a deck in which cards that the seat never saw have changed places.

    No view and no sample has a part in this, so it does not rely on what it is testing.
    """

    def witnessed(state):
        seen = [comparable(e) for e in state.events() if events.audience_of(e) & eye(seat)]
        return seen, state.turn, state.move_number

    seat = state.turn
    for most in (None, None, 8, 8, 4, 4, *[2] * 12):  # Small swaps more often fit the play so far.
        if swap := twins.swap(rng, most):
            *_, twin = None, *twins.replay(swap)
            if twin and witnessed(twin) == witnessed(state):
                return twin
    return None


@pytest.mark.parametrize("game_id", catalogue.files())
def test_cards_that_a_bot_cannot_see_never_change_its_move(game_id):
    rng, hidden, compared = random.Random(0), False, 0
    for seed, game in enumerate(ends_of_the_table(game_id)):
        playout, states = played(game, seed)
        assert states or game.automatic
        for state in states:
            twins = Twins(playout, state.move_number, state.turn)
            hidden |= bool(twins.unseen)
            twin = twins.unseen and twin_of(state, twins, rng)
            compared += bool(twin and twin.table.values != state.table.values)
            views = [each.view(state.turn) for each in (state, twin or state)]
            moves = [brelan.bot("steady", game, 7).choose(view) for view in views]
            # Expert's advice is its move, with values that would show a smaller change too.
            advice = [brelan.advise(view, 7, effort=EFFORT) for view in views]
            assert (moves[0], advice[0]) == (moves[1], advice[1])
            for move in (moves[0], advice[0].move):
                state.copy().apply(move)
    assert compared or not hidden


def scrambled(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def scramble_wording(monkeypatch):
    """Patching the classes reaches every event and offer, even those made at import."""
    for kind, fields in WORDING.items():
        for field in fields:
            read = getattr(kind, field).__get__
            monkeypatch.setattr(kind, field, property(lambda it, read=read: scrambled(read(it))))
    asks = [Ask]
    for kind in asks:
        asks += kind.__subclasses__()
        monkeypatch.setattr(kind, "question", "?")
        monkeypatch.setattr(kind, "prompt", lambda ask, t: "?")


def choices(game, rename_calls):
    """Steady's every move over several deals, and expert's at some of them."""
    rng, state, found, asked = random.Random(0), game.new_state(seed=1), [], {}
    steady, expert = (brelan.bot(level, game, 1, effort=EFFORT) for level in ("steady", "expert"))
    while not state.is_over and state.move_number < 400:
        if rename_calls and (calls := state.table[CALLS]):
            renamed = ((seat, Call(scrambled(c), c.verb, c.number)) for seat, c in calls)
            state.table[CALLS] = tuple(renamed)
        view, moves = state.view(state.turn), state.legal_moves()
        found.append(move := steady.choose(view))
        times = asked[moves[0].verb] = asked.get(moves[0].verb, 0) + bool(moves[1:])
        if moves[1:] and (times in (1, 2, 4, 8) or times % 12 == 0):
            found.append(expert.choose(view))
        stray = rng.random() < 0.1 and moves[-1] != "resign"
        state.apply(rng.choice(moves) if stray else move)
    return found


@pytest.mark.parametrize("game_id", catalogue.files())
def test_rewording_every_sentence_changes_no_move(game_id, monkeypatch):
    game = brelan.load(game_id, deals=20 if catalogue.find(game_id).counts == "chips" else 3)
    plain = choices(game, rename_calls=False)
    scramble_wording(monkeypatch)
    assert choices(game, rename_calls=True) == plain


@pytest.mark.parametrize("game_id", catalogue.files())
def test_advice_is_legal_and_says_why(game_id):
    game = brelan.load(game_id, deals=1)
    for state in played(game, 3)[1]:
        view = state.view(state.turn)
        made = random.Random(0).choice(view.legal_moves())
        advice = second_opinion(view, made, 1, EFFORT)
        moves = [rated.move for rated in advice.moves]
        assert len(set(moves)) == len(moves)
        for move in moves:
            state.copy().apply(move)
        assert re.fullmatch(r"[^a-z\s].{10,220}[.!]", advice.reason)
        assert not re.search(r"None|[{}]|\b(nan|inf)\b", advice.reason)
        if any(rated.value is not None for rated in advice.moves):
            assert advice.unit
            assert made in moves
        assert not (advice.exact and any(rated.margin for rated in advice.moves))


def test_advice_is_what_expert_would_do():
    state = brelan.load("black-lady").new_state(seed=1)
    view = state.view(state.turn)
    for seed in range(3):
        expert = brelan.bot("expert", state.game, seed, effort=3000)
        assert brelan.advise(view, seed, effort=3000).move == expert.choose(view)


@pytest.mark.parametrize("effort", [0, -1, 1.5, "9", True, None, 10**9])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(brelan.BrelanError, match="An effort is a count from 1 to 100,000,000"):
        brelan.bot("expert", brelan.load("bourre"), effort=effort)


def test_advice_is_for_the_seat_on_turn():
    state = brelan.load("bourre").new_state(seed=1)
    with pytest.raises(brelan.IllegalMove, match="not on turn"):
        brelan.advise(state.view(None))
    with pytest.raises(brelan.BrelanError, match=r"state\.view\(seat\)"):
        brelan.advise(state)
