from scripts import index_games


def test_the_index_of_games_is_current():
    assert index_games.PAGE.read_text("utf-8") == index_games.page(), (
        "Run `python scripts/index_games.py`."
    )
