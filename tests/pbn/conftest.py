import pytest

import brelan
from tests.cli.conftest import brelan_cli  # noqa: F401


@pytest.fixture
def read(tmp_path):
    """Imports a file that holds some text, or bytes."""

    def read(held):
        path = tmp_path / "boards.pbn"
        path.write_bytes(held.encode() if isinstance(held, str) else held)
        return brelan.import_pbn(path)

    return read
