from duels import Bout


def always_swap(view):
    return "swap" if "swap" in view.legal_moves() else None


BOUTS = [
    Bout("bango", chance=True),
    Bout("barnyard", 20, 10, options={"max_flips": 100}),
    Bout("beggar-my-neighbor", chance=True),
    Bout("boodle", 60, 400, 15_000, tricks={"always swap": always_swap}, trick_deals=20),
]
