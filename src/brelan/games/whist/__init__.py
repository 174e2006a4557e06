"""Whist and bridge."""
