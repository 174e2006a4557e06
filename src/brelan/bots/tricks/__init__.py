"""Bots for the trick-taking games, with the Bostons and Bid Whist."""
