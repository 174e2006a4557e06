"""Random playouts of Black Lady beside OpenSpiel's Hearts."""

from ratio import brelan_playout, compare, finish, openspiel_playout

if __name__ == "__main__":
    ours, theirs = brelan_playout("black-lady"), openspiel_playout("hearts")
    finish(compare("black-lady / OpenSpiel hearts", ours, theirs))
