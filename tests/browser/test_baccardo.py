"""Baccardo at its largest table."""

import re

import pytest

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.player import INSTANT, Player


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
@pytest.mark.parametrize("seat", [0, 11])  # A punter, and the bookie.
def test_twelve_run_a_whole_race(sit, size, seat):
    page = sit("baccardo", 12, deck="R7", seat=seat, viewport=size, storage=INSTANT)
    player, faults = Player(page, 1), []
    turns = player.finish_deal(each_turn=lambda: faults.extend(player.layout_faults()))
    # At so full a table a backed horse may touch a neighbour, but nothing else may be amiss.
    faults = [fault for fault in faults if not re.match(r"overlap: .*backed\.", fault)]
    assert (player.wait(), turns > 1, faults) == ("account", True, [])
