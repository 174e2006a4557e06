"""The games of bet and bluff that poker grew from."""
