"""Fast models of bezique, for the search's rollouts."""
