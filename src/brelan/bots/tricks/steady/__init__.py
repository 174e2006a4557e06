"""How `steady` plays the trick-taking games."""
