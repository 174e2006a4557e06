"""Rummy and canasta."""
