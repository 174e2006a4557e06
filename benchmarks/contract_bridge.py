"""Random playouts of Contract Bridge beside OpenSpiel's, both playing out every card."""

from ratio import brelan_playout, compare, finish, openspiel_playout

if __name__ == "__main__":
    ours = brelan_playout("contract-bridge")
    theirs = openspiel_playout("bridge", use_double_dummy_result=False)
    finish(compare("contract-bridge / OpenSpiel bridge", ours, theirs))
