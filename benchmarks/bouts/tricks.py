from duels import Bout

BOUTS = [Bout("bourre", 10)]
