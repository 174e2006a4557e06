"""The files that `scripts/add_game.py` writes for a game, one module for each kind."""
