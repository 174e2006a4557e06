"""Random playouts of Battle Royal beside OpenSpiel's Gin Rummy."""

from ratio import brelan_playout, compare, finish, openspiel_playout

if __name__ == "__main__":
    ours, theirs = brelan_playout("battle-royal"), openspiel_playout("gin_rummy")
    finish(compare("battle-royal / OpenSpiel gin_rummy", ours, theirs, 1.0))
