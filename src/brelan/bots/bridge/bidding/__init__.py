"""The bidding system that the bots play at bridge. docs/bidding.md is its convention card."""
