"""Each faulty plug-in is caught by the right check, and the fault leads back to its position."""

import linecache

import pytest

import brelan
from brelan.check import suite, watchdog
from brelan.games import catalogue
from brelan.games.plug_ins import Found, PlugIn
from tests.check import plug_ins as p


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    kinds = [v for v in vars(p).values() if isinstance(v, type) and issubclass(v, p.Sound)]
    games = {kind.id: PlugIn(kind, "faulty") for kind in kinds}
    monkeypatch.setattr(catalogue, "plug_ins", lambda: Found(games, {}))


def faults(kind, effort=suite.EFFORT, seed=0):
    report = suite.check(kind.id, None, seed, {}, effort)
    return {fault["check"]: fault for fault in report["faults"]}


def position(kind, fault, back=0):
    game = brelan.load(kind.id, fault["players"], **fault["options"])
    state = game.new_state(fault["seed"], fault["deck"])
    assert len(fault["moves"]) == fault["move_number"]
    for move in fault["moves"][: fault["move_number"] - back]:
        state.apply(move)
    return state


def test_the_sound_game_has_no_fault():
    report = brelan.check("sound")
    assert (report["faults"], report["verbs"], report["moves"] > 5000) == ([], ["play"], True)


@pytest.mark.parametrize(
    ("kind", "check", "words"),
    [
        (p.LosesACard, "conservation", "lost or copied"),
        (p.MintsAChip, "conservation", "only with `t.pay`"),
        (p.LeavesAPot, "conservation", "`pot` holds 14 chips at the end"),
        (p.StateOnTheGame, "state", "the game's `last_winner`"),
        (p.StateInTheModule, "state", "played out differently"),
        (p.OwnChance, "state", "Take chance only from the table"),
        (p.ListInAVariable, "state", "`tally` holds a list"),
        (p.LambdaStep, "steps", "never from a lambda"),
        (p.SecretInAStep, "secrets", "The step `SecretInAStep.note`"),
        (p.SecretInASentence, "secrets", "The stock's top card was"),
        (p.FalseLacks, "samples", "which it holds"),
        (p.PresentTense, "scene", "has the trick"),
    ],
)
def test_a_plain_mistake_is_named(kind, check, words):
    assert words in faults(kind, effort=1)[check]["message"]


@pytest.mark.parametrize(
    ("kind", "check", "words"),
    [
        (p.OffersReadTheStock, "offers", "`PeekAtTheStock.offers` reads"),
        (p.OffersReadAHand, "offers", "`PeekAtAHand.offers` reads"),
        (p.PromptReadsTheStock, "offers", "`PeekInThePrompt.prompt` reads"),
        (p.SkipReadsTheStock, "secrets", "NodAtTheStock"),
        (p.SkipReadsOwnHand, "secrets", "NodAtAnAce"),
        (p.ScriptReadsAHand, "secrets", "Nod for seat"),
    ],
)
def test_a_read_that_matters_for_one_card_in_the_last_trick_is_caught(kind, check, words):
    fault = faults(kind)[check]
    assert words in fault["message"]
    state = position(kind, fault)
    assert len(state.view(state.turn).hand) == 1


@pytest.mark.parametrize("kind", [p.NoLacks, p.NoLacksUnderAnOption, p.NoLacksWhileDrawing])
def test_a_sample_that_contradicts_the_play_is_caught(kind):
    ((check, fault),) = faults(kind, effort=3).items()
    assert (check, "`t.lacks(zone, cards)`" in fault["message"]) == ("inference", True)
    assert kind is not p.NoLacksUnderAnOption or fault["options"]["loud"]


def test_two_mistakes_are_both_reported():
    assert {"offers", "inference"} <= set(faults(p.PeeksAndNoLacks, effort=3))


def test_a_fault_gives_the_first_move_after_which_it_shows():
    fault = faults(p.MintsAChip, effort=1)["conservation"]
    totals = [sum(position(p.MintsAChip, fault, back).results()) for back in (1, 0)]
    assert totals == [0, 1]


@pytest.mark.parametrize(
    ("kind", "words", "line"),
    [
        (p.Raises, "It raised IndexError: list index out of range.", "# The line that fails."),
        (p.OffersNothing, "Mute offers seat", "# The offers that are empty."),
    ],
)
def test_an_error_gives_the_games_own_file_and_line(kind, words, line):
    fault = faults(kind, effort=1)["play"]
    assert fault["message"].startswith(words)
    assert fault["file"] == p.__file__
    assert line in linecache.getline(fault["file"], fault["line"])
    with pytest.raises((IndexError, RuntimeError)):
        position(kind, fault, back=1).apply(fault["moves"][-1])


@pytest.mark.parametrize("kind", [p.AsksForEver, p.StepsForEver, p.LoopsForEver])
def test_a_game_that_never_ends_is_a_fault(kind, monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS", 1)
    monkeypatch.setattr(suite, "MOST_MOVES", 2000)
    ((check, fault),) = faults(kind).items()
    assert (check, fault["file"]) == ("ending", None if kind is p.AsksForEver else p.__file__)


def test_what_is_given_is_not_varied():
    kind = p.NoLacksUnderAnOption
    assert suite.check(kind.id, 3, 0, {"LOUD": "no"}, effort=2)["faults"] == []
    (fault,) = suite.check(brelan.load(kind.id, 3, loud=True, cards=8), None, 0, {}, 2)["faults"]
    assert (fault["players"], fault["options"]["cards"]) == (3, 8)


def test_a_seed_fixes_the_report():
    one, again, other = (faults(p.NoLacks, effort=1, seed=seed) for seed in (1, 1, 2))
    assert one == again != other
