import random

import pytest

import brelan
from brelan.coach import calls
from brelan.coach.lessons import Tutor
from brelan.games import catalogue
from brelan.games.pages import rules_page
from brelan.kernel import events as ev
from brelan.kernel.card_play import LayCard


def course(name, seed=3, moves=90, **options):
    """One tutor, who sits in every seat in turn: each view, with the lessons given for it."""
    game = brelan.load(name, **brelan.load(name).untimed, **options)
    state, tutor = game.new_state(seed=seed), Tutor(game)
    players = [brelan.bot("random", game, seed), brelan.bot("steady", game, seed)]
    rng, since = random.Random(seed), {}
    while state.move_number < moves:
        view = state.view(state.turn or 0)
        yield view, tutor.lessons(view, since.get(view.seat, 0))
        since[view.seat] = len(view.events)
        if state.is_over:
            return
        state.apply(players[game.template != "patience" and rng.random() < 0.7].choose(view))


@pytest.mark.parametrize("name", catalogue.files())
def test_every_kind_of_decision_and_the_first_score_get_a_lesson_from_the_rules(name):
    page, met, scored, taught = rules_page(name), set(), False, []
    aim, *_ = Tutor(brelan.load(name)).opening()
    assert aim.rules.split("\n")[0] in page.split("im\n", 1)[1][:600]
    for view, lessons in course(name):
        ask = view.ask
        closers = {o.batch.then for o in view.offers if getattr(o, "batch", None)}
        step = type(ask.context if isinstance(ask, LayCard) else ask)
        kinds = {(step, offer.verb) for offer in view.offers}
        if kinds - met:
            (lesson,) = [lesson for lesson in lessons if lesson.decision]
            assert lesson.says[0] == ask.prompt(view.table)
            assert len(lesson.rules) > 40
        met |= kinds | {(step, verb) for verb in closers}
        taught += lessons
        scored |= any(isinstance(e, ev.Scored) and e.points for e in view.events[-30:])
    assert all(line in page for lesson in taught for line in lesson.rules.split("\n"))
    assert not scored or any(lesson.title == "How that scored" for lesson in taught)
    assert len(set(taught)) == len(taught) < 30


@pytest.mark.parametrize(
    ("name", "about", "words"),
    [
        ("black-lady", "Your turn: pass", "three cards to pass"),
        ("black-lady", "Playing to a trick", "of the suit led"),
        ("black-lady", "Q♠.", "costs 13"),
        ("contract-bridge", "Your call", "promises a number of odd"),
        ("twenty-one", "hit, stand", "**Hit:**"),
        ("baseball", "pay", "**three** must be paid for"),
        ("bezique", "declare", "**declare** one meld"),
        ("bolivia", "Draw two", "top two cards"),
        ("bourre", "stay or drop", "**stays**"),
        ("bisley", "Your turn: move", "exposed card"),
        ("baccara", "draw or stand", "stand or draw"),
    ],
)
def test_a_lesson_quotes_the_rule_that_a_beginner_needs(name, about, words):
    lessons = (lesson for _, given in course(name) for lesson in given)
    lesson = next(each for each in lessons if about in " ".join((each.title, *each.says)))
    assert words in " ".join(lesson.rules.split())


def test_the_rule_in_force_is_told_once_whatever_the_suit():
    said = [line for _, given in course("black-lady") for each in given for line in each.says]
    assert sum(line.startswith("You must follow suit") for line in said) == 1


def test_a_table_of_melds_is_cut_to_the_one_that_scored():
    state = brelan.load("bezique").new_state(seed=1)
    view = state.view(0)
    view.events = [ev.Scored(1, 500, "Double bezique")]
    lesson = Tutor(state.game).lessons(view, 0)[0]
    assert lesson.says == ("@1 scored 500 points. Double bezique.",)
    assert "Q♠ Q♠ J♦ J♦" in lesson.rules
    assert "Royal marriage" not in lesson.rules


def test_calls_are_explained_as_they_stood_and_forgotten_with_their_deal():
    start = brelan.load("contract-bridge").new_state(seed=1)
    state, moves = start.copy(), ["bid 1nt", "pass", "bid 2C"]
    for move in moves:
        state.apply(move)
    opening, _, stayman = calls.auction_after((), start, moves, state)
    assert "15–17" in opening.meaning
    assert (stayman.call, stayman.seat) == ("2♣", (start.turn + 2) % 4)
    assert "Stayman" in stayman.meaning
    assert "22+" in calls.on_offer(start.view(start.turn))["bid 2C"]

    dealt = brelan.load("bridge-whist").new_state(seed=1)
    assert "name NT" in calls.on_offer(dealt.view(dealt.turn))

    state, moves = start.copy(), ["pass"] * 4 + ["bid 1S"]
    for move in moves:
        state.apply(move)
    assert [(c.number, c.call) for c in calls.auction_after((), start, moves, state)] == [(4, "1♠")]
