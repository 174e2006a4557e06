import os
import subprocess
import sys

FILES = {
    "__init__.py": "",
    "numbers/__init__.py": "from .base import BASE\n",
    "numbers/base.py": "BASE = 100\n",
    "limits.py": "from scratch import (\n    numbers,\n)\nLIMIT = 2 * numbers.BASE\n",
    "unrelated.py": "",
    "callee.py": """
from brelan.analysis.compiling import compiled
@compiled
def inner(n):
    return n + 1
""",
    "caller.py": """
from brelan.analysis.compiling import compiled
from scratch.callee import inner
from scratch.limits import LIMIT
@compiled
def outer(n):
    return inner(n) + LIMIT
""",
}
SCRIPT = "from scratch.caller import outer; print(outer(10), len(outer.stats.cache_hits))"


def test_the_cache_lasts_until_a_callee_or_a_constant_in_another_file_changes(tmp_path):
    def write(name, text):
        path = tmp_path / "scratch" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def value_and_hits():
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-c", f"import sys; sys.dont_write_bytecode = True; {SCRIPT}"]
        return [*map(int, subprocess.check_output(command, cwd=tmp_path, env=env).split())]

    for name, text in FILES.items():
        write(name, text)
    assert value_and_hits() == [211, 0]
    write("unrelated.py", "NEW = 1\n")
    assert value_and_hits() == [211, 1]
    write("callee.py", FILES["callee.py"].replace("n + 1", "n + 2"))
    assert value_and_hits() == [212, 0]
    write("numbers/base.py", "BASE = 300\n")
    assert value_and_hits() == [612, 0]
