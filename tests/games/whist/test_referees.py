"""Contract Bridge beside two independent programs."""

import itertools
import random

import pyspiel
from endplay.types import Contract as TheirContract
from endplay.types import Vul

import brelan
from brelan.games.whist.contract_bridge import BOARD
from brelan.games.whist.parts.contract import BIDS, CONTRACT, Contract
from brelan.kernel import HAND, SCORE
from tests.support import at

_STRAINS = ("C", "D", "H", "S", "NT")
_CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
_ACTIONS = [
    *(f"play {card}" for card in _CARDS),
    *("pass", "double", "redouble"),
    *(f"bid {level}{strain}" for level in range(1, 8) for strain in _STRAINS),
]
_VULNERABLE = {1: (False, False), 5: (True, False), 9: (False, True), 13: (True, True)}


def _choose(moves, rng):
    """Mostly passes and low bids, so that contracts are of every level and some are made."""
    if moves[0] != "pass":
        return rng.choice(moves)
    return moves[0] if rng.random() < 0.6 else rng.choice(moves[: rng.choice([4, 4, 9, 40])])


def test_moves_contracts_tricks_and_scores_match_openspiel():
    rng, levels, made = random.Random(0), set(), 0
    for deal in range(400):
        board = rng.choice(list(_VULNERABLE))  # North deals each of these, as in OpenSpiel.
        ours, theirs = _VULNERABLE[board]
        referee = pyspiel.load_game(
            "bridge",
            {"use_double_dummy_result": False, "dealer_vul": ours, "non_dealer_vul": theirs},
        )
        game = brelan.load("contract-bridge", scoring="duplicate", boards=board)
        state, other = game.new_state(seed=deal), referee.new_initial_state()
        for _ in range(4 * (board - 1)):
            state.apply("pass")
        north = state.turn
        hands = [at(state, HAND[(north + n) % 4]).split() for n in range(4)]
        for card in itertools.chain(*zip(*hands, strict=True)):
            other.apply_action(_CARDS.index(card))
        while not other.is_terminal():
            assert (state.turn - north) % 4 == other.current_player()
            assert set(state.legal_moves()) == {_ACTIONS[a] for a in other.legal_actions()}
            move = _choose(state.legal_moves(), rng)
            state.apply(move)
            other.apply_action(_ACTIONS.index(move))
        assert state.is_over
        results = state.results()
        assert results[north] - results[north - 1] == other.returns()[0]
        if (contract := at(state, CONTRACT)) is None:
            assert other.contract_index() == 0
            continue
        named = f"{contract.level}{_STRAINS[contract.strain][0]}{'X' * contract.doubled}"
        declarer = "NESW"[(contract.declarer - north) % 4]
        assert referee.contract_string(other.contract_index()) == f"{named} {declarer}"
        tricks = game.tricks_of(state.table, contract.declarer)
        assert f"Declarer tricks won: {tricks}\n" in str(other)
        levels.add(contract.level)
        made += tricks >= 6 + contract.level
    assert levels == set(range(1, 8))
    assert made > 30


def test_every_duplicate_score_matches_endplay():
    game = brelan.load("contract-bridge", scoring="duplicate")
    start = game.new_state(deck="").table
    cases = list(itertools.product(BIDS, range(3), (1, 13), range(14)))
    assert len(cases) == 2940
    for (level, strain), doubled, board, tricks in cases:
        table = start.copy()
        table[BOARD] = board
        game.score(table, Contract(level, strain, 3, doubled), tricks)
        result = f"{tricks - 6 - level:+}".replace("+0", "=")
        theirs = TheirContract(f"{level}{_STRAINS[strain]}N{'x' * doubled}{result}")
        assert table[SCORE[1]] - table[SCORE[0]] == theirs.score(Vul.from_board(board)), theirs
