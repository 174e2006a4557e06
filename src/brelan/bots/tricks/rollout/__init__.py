"""Fast models of tricks, for the search's rollouts."""
