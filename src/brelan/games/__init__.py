"""The games: one folder a family, one module a game, its rules page beside it."""
