"""The names in which games are written, here and in other packages. See docs/adding-a-game.md."""

# isort: skip_file
from brelan.kernel import (
    CHIPS, EVERYONE, HAND, OWNER, POT, SCORE, STOCK, About, Account, Amount, Ask, Attempt,
    BadOption, Cards, ChipOptions, Choice, Game, Move, Offer, Options, Pack, Pick, Script, Table,
    Var, Zone, count, do, end_deal, who,
)  # fmt: skip
from brelan.kernel.card_play import FollowRule, FollowRules
from brelan.kernel.cards import (
    ACE, CLUBS, DIAMONDS, HEARTS, JACK, KING, OF_SUIT, QUEEN, SPADES, SUIT_NAMES, SUITS, TEN, make,
    rank, standard, suit,
)  # fmt: skip
from brelan.mechanics.betting import LimitOptions, OneRoundOptions, Vying
from brelan.mechanics.bidding import (
    CONTRACT, MAKER, PASS, PASSED, Bid, BiddingGame, NameTrumps, Speak, throw_in,
)  # fmt: skip
from brelan.mechanics.dealing import MUCK, Discard, DiscardAndDraw, deal_each
from brelan.mechanics.following import Ranking, ranking
from brelan.mechanics.poker_hands import Value, high
from brelan.mechanics.pots import LIVE
from brelan.mechanics.targets import TargetOptions, has_clear_winner
from brelan.mechanics.tricks import TRICK, TRUMPS, WON, TrickGame, turn_for_trumps
from brelan.scene import Notes

__all__ = [
    "ACE", "CHIPS", "CLUBS", "CONTRACT", "DIAMONDS", "EVERYONE", "HAND", "HEARTS", "JACK", "KING",
    "LIVE", "MAKER", "MUCK", "OF_SUIT", "OWNER", "PASS", "PASSED", "POT", "QUEEN", "SCORE",
    "SPADES", "STOCK", "SUITS", "SUIT_NAMES", "TEN", "TRICK", "TRUMPS", "WON",
    "About", "Account", "Amount", "Ask", "Attempt", "BadOption", "Bid", "BiddingGame", "Cards",
    "ChipOptions", "Choice", "Discard", "DiscardAndDraw", "FollowRule", "FollowRules", "Game",
    "LimitOptions", "Move", "NameTrumps", "Notes", "Offer", "OneRoundOptions", "Options", "Pack",
    "Pick", "Ranking", "Script", "Speak", "Table", "TargetOptions", "TrickGame", "Value", "Var",
    "Vying", "Zone",
    "count", "deal_each", "do", "end_deal", "has_clear_winner", "high", "make", "rank", "ranking",
    "standard", "suit", "throw_in", "turn_for_trumps", "who",
]  # fmt: skip
