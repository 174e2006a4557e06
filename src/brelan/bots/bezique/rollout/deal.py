"""Playing a sampled deal to its end. Until the stock is gone, each hand sees only its own cards."""

import random
from copy import copy
from math import inf, tanh
from typing import Any

from brelan.bots.bezique.expert.ending import Ending
from brelan.bots.bezique.expert.stock_play import StockPlay, will_to_win
from brelan.bots.bezique.rollout.player import Player, among
from brelan.games.bezique.parts.melds import Held, Repeat
from brelan.games.bezique.parts.play import DIX_POINTS, LAID, LEDGER, Declare
from brelan.kernel import HAND, STOCK, Ask, Cards, Table
from brelan.kernel.cards import ALONE, suit
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.tricks import TRICK, TRUMPS

_MISSED = 0.45  # The chance that a hand with a meld ready fails to win the next trick.


class Playout:
    """The playouts of one decision, which search the last `depth` tricks exactly."""

    def __init__(self, play: StockPlay, ending: Ending, depth: int) -> None:
        game, t = play.game, play.t
        self._game, self._scale, self._ranking = game, play.scale, play.ranking
        self._melds, self._dix, self._trumps = game.melds(t), game.dix(t), t[TRUMPS]
        self._ending, self._depth, self._points = ending, depth, ending.points
        self._keep = {card: play.keeping(card) for card in ending.points}
        self._above = {card: bytes(play.ranking.above[card]) for card in ending.points}
        self._players: dict[object, Player] = {}
        self._stock = self._turn_up = b""
        self._work = 0
        self._meld_costs = 2 * len(self._melds) if game.reuse is Repeat else len(self._melds) // 2

    def run(self, t: Table[Any], ask: Ask, luck: random.Random) -> tuple[float, int]:
        """What seat 0 gains on seat 1 from a decision onwards, and the work of finding out."""
        self._stock, self._turn_up, self._work = t[STOCK], t[TURN_UP], 0
        players, gains = (self._player(t, 0), self._player(t, 1)), [0.0, 0.0]
        # Players differ in how much they want a trick. Were it fixed, the search would exploit it.
        whims = [self._scale.last_meld * (luck.random() - 0.4) for _ in range(len(t[STOCK]) + 1)]
        lead = t[TRICK][0] if t[TRICK] else None
        seat = ask.seat if lead is None else 1 - ask.seat
        if isinstance(ask, Declare):
            gains[seat] += self._declare_and_draw(players[seat], players[1 - seat])
        while left := len(self._stock):
            leader, follower = players[seat], players[1 - seat]
            if lead is None:
                lead = self._play(leader, follower, None, whims[left])
            reply = self._play(follower, leader, lead, whims[left - 1])
            seat ^= reply in self._ranking.beaters[lead]
            gains[seat] += self._points[lead] + self._points[reply]
            gains[seat] += self._declare_and_draw(players[seat], players[1 - seat])
            lead = None
            self._work += 3 * len(leader.cards) + self._meld_costs
        gains[seat] += self._last_tricks(players[seat].faces, players[1 - seat].faces)
        return gains[0] - gains[1], self._work

    def _player(self, t: Table[Any], seat: int) -> Player:
        key = seat, t[HAND[seat]], t[LAID[seat]], t[LEDGER[seat]][-1:]
        if key not in self._players:
            self._work += 3 * len(self._melds)
            unseen = t[STOCK] + t[HAND[1 - seat]]
            self._players[key] = Player(self._game.holding(t, seat), self._melds, unseen)
        return copy(self._players[key])

    def _play(self, player: Player, other: Player, lead: int | None, whim: float) -> int:
        """The reckoning of `StockPlay.plays`, in a rough and quick form."""
        draws, points, keep = (len(self._stock) - 1) // 2, self._points, self._keep
        shown = [way.meld.points for way in other.ready if all(one.copy for one in way.cards)]
        prize = self._scale.prize(draws, max(shown, default=0)) + whim
        if not draws and self._turn_up:
            prize -= keep[self._turn_up[0]]
        meld, needed = 0, tuple[Held, ...]()
        if player.ready:
            meld, needed = player.ready[0].meld.points, player.ready[0].cards
        elif self._dix is not None and Held(self._dix) in player.cards:
            meld, needed = DIX_POINTS, (Held(self._dix),)
        out, lost, hopes = self._stock + other.faces, _MISSED**draws, player.hopes
        frees = {one: again.points for again, one in player.stuck}
        most, best = -inf, player.cards[0]
        for one in player.cards:
            stake = points[card := one.card]
            if lead is None:
                to_beat, to_trump = will_to_win(draws, stake)
                wins = 1 - to_beat * (1 - 0.4 ** among(out, self._above[card]))
                wins *= 1 - to_trump * (suit(card) != self._trumps)
            else:
                wins, stake = card in self._ranking.beaters[lead], stake + points[lead]
            value = wins * prize + stake * (2 * wins - 1) - keep[card] - draws * hopes.get(card, 0)
            left = meld if meld and player.cards.count(one) > needed.count(one) else 0
            value += max(left, frees.get(one, 0)) * (1 - lost * (1 - wins))
            if value > most:
                most, best = value, one
        player.play(best)
        return best.card

    def _declare_and_draw(self, winner: Player, loser: Player) -> int:
        scored = winner.declare() if winner.ready else 0
        if self._dix is not None and not (scored and self._game.dix_ends_turn()):
            scored += self._show_dix(winner, Held(self._dix))
        cards, self._stock = (self._turn_up + self._stock)[-2:], self._stock[:-2]
        if self._stock:
            winner.draw(cards[1])
            loser.draw(cards[0])
        else:  # Nothing more can be declared.
            winner.faces += cards[1:]
            loser.faces += cards[:1]
        return scored

    def _show_dix(self, player: Player, dix: Held) -> int:
        if dix not in player.cards:
            return 0
        if dix.card in self._turn_up:
            player.lay(dix)
        else:
            player.play(dix)
            player.draw(self._turn_up[0])
            self._turn_up = ALONE[dix.card]
        return DIX_POINTS

    def _last_tricks(self, leader: Cards, follower: Cards) -> float:
        ending, strength = self._ending, self._ranking.strength
        if ending.counted:
            before = ending.nodes
            gain = ending.glance(leader, follower, self._depth)
            self._work += (ending.nodes - before) * 3 // 2
            return gain
        # Only the very last trick scores. The trumps foretell it better than a shallow search.
        ours, theirs = (
            sum([0.75 + strength[card] / 20 for card in hand if suit(card) == self._trumps])
            for hand in (leader, follower)
        )
        return ending.last_trick * tanh(0.8 * (ours - theirs + 0.6))
