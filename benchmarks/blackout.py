"""Random playouts of Blackout beside OpenSpiel's Oh Hell, both with four hands of twelve cards."""

from ratio import brelan_playout, compare, finish, openspiel_playout

if __name__ == "__main__":
    ours = brelan_playout("blackout", 4, pattern="down", max_cards=12, hook=True)
    theirs = openspiel_playout("oh_hell", players=4, num_tricks_fixed=12)
    finish(compare("blackout / OpenSpiel oh_hell", ours, theirs))
