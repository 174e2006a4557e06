from scripts.game_files import index


def test_the_index_of_games_is_current():
    assert index.PAGE.read_text("utf-8") == index.page(), "Run `python scripts/add_game.py`."
