"""Expert at the four forms of bridge. `card_play` registers each game."""
