"""The bots for banking."""
