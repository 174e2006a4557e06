"""Draws scenes and events as text. It holds no rules and names no game."""
