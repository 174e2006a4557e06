import shutil
import signal
import sys

import pytest

from tests.room.harness import PATIENCE, Process, first_move, new_table, new_token


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals.")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_after_a_signal_the_one_file_holds_every_table(tmp_path, serve, solo, join, name):
    number, first = getattr(signal, name), tmp_path / "first"
    first.mkdir()
    before = signal.signal(number, signal.SIG_DFL)  # Under nohup, the server would inherit SIG_IGN.
    with Process(first) as room:
        signal.signal(number, before)
        ann = solo(room, "bisley", seed=1)
        ann.play(first_move(ann.scene))
        waiting = new_table(room, host := new_token(), shared=True)
        room.process.send_signal(number)
        assert room.process.wait(PATIENCE) == 0
    assert room.log.read_text() == ""
    shutil.copy(first / "room.sqlite3", tmp_path)
    server = serve()
    back = join(server, ann.table, ann.token)
    assert (back.scene["move_number"], back.scene["seats"]) == (1, ann.scene["seats"])
    assert join(server, waiting, host).company["stage"] == "waiting"
