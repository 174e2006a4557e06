"""Values are those of Kemeny and Snell, Downton and Lockwood, and Ethier with Gámez and Lee."""

import random
from fractions import Fraction
from itertools import product

import pytest

import brelan
from brelan.analysis.solve import equilibrium as solver

A1 = Fraction(-679568, 53094899)
THIRDS = "0123456789"


def chemin(model, **settings):
    return brelan.solve(brelan.load("chemin-de-fer", packs=6), model=model, **settings)


def banque(theta):
    return brelan.solve(brelan.load("baccarat-banque"), theta=theta)


@pytest.mark.parametrize(
    ("model", "value", "five", "draws", "six", "mix"),
    [
        ("A1", A1, "5", "9/11", "6", "859/2288"),
        (
            *("B1", "-23174205422119131/1794292354051081885"),
            *("5", "7631761/9407656", "6", "546971813/1444075196"),
        ),
        (
            *("B2", "-974653793197999/75340147272374985"),
            *("5", "477191/592524", "0,6", "77143741/121269912"),
        ),
        (
            "B3",
            "-73356216203119/5712649844821920",
            "1,4",
            "35003/74880",
            "0,6",
            "18885571/36781056",
        ),
    ],
)
def test_chemin_de_fer(model, value, five, draws, six, mix):
    found = chemin(model)
    assert found["value"] == Fraction(value)
    assert found["player"][five] == Fraction(draws)
    assert found["banker"][six]["stood"] == Fraction(mix)


def test_the_bankers_chart_in_a1():
    banker = chemin("a1")["banker"]
    draws = ["".join(card for card in THIRDS if banker[str(n)][card]) for n in range(8)]
    assert draws == [THIRDS, THIRDS, THIRDS, "012345679", "234567", "4567", "67", ""]


def test_knowing_cards_is_worth_nothing_when_they_are_replaced():
    assert chemin("A3")["value"] == A1


def test_a_vast_shoe_is_nearly_one_with_replacement():
    assert 0 < abs(chemin("B3", packs=1_000_000)["value"] - A1) < 1e-8


def test_knowledge_never_hurts_even_with_one_pack():
    b1, b2, b3 = (chemin(model, packs=1)["value"] for model in ("B1", "B2", "B3"))
    assert b2 < b1
    assert b2 < b3


def test_banque_with_even_stakes():
    found = banque("1/2")
    assert found["value"] == Fraction(-16655514960, 181 * 13**9)
    assert list(found["players"].values()) == [Fraction(n, 543) for n in (0, 110, 110, 323)]


def test_banque_with_one_hand_is_chemin_de_fer():
    assert banque(0)["value"] == banque(1)["value"] == A1


def test_banque_is_the_same_from_either_side():
    assert banque(0.3)["value"] == banque(Fraction(7, 10))["value"] > A1


def test_a_share_too_small_for_floating_point_is_still_exact():
    assert 0 < banque("1/1000000000000")["value"] - A1 < 1e-11


def test_any_start_reaches_strategies_that_no_pure_one_beats(monkeypatch):
    rng = random.Random(2)
    monkeypatch.setattr(solver, "_estimate", lambda _: (rng.choices((0, 1), k=4), [2, 0, 3, 1]))
    for _ in range(60):
        standing, *drawing = ([rng.randint(-4, 4) for _ in range(5)] for _ in range(5))
        found = solver.equilibrium(solver.Payoffs([range(2), range(2, 5)], standing, drawing, 1))

        def gain(k, draws, standing=standing, drawing=drawing):
            return standing[k] + sum(p * gains[k] for p, gains in zip(draws, drawing, strict=True))

        punters = (gain(a, found.draws) + gain(b, found.draws) for a in (0, 1) for b in (2, 3, 4))
        bankers = (
            sum(p * gain(k, draws) for k, p in enumerate(found.choices))
            for draws in product((0, 1), repeat=4)
        )
        assert max(punters) == found.value == min(bankers)


def test_a_wrong_answer_fails_the_best_response_check(monkeypatch):
    pennies = solver.Payoffs([range(2)], [1, -1], [[-2, 2]], 1)
    monkeypatch.setattr(solver, "_make_exact", lambda *_: ([Fraction(1, 2)] * 2, [Fraction(1, 3)]))
    with pytest.raises(RuntimeError, match="not an equilibrium"):
        solver.equilibrium(pennies)
