"""How `expert` plays the trick-taking games."""
