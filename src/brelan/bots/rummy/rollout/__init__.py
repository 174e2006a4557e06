"""Fast models of rummy, for the search's rollouts."""
