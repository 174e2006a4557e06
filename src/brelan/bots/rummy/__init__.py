"""The bots for rummy."""
