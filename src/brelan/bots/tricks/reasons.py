"""What a card does in a trick, said in one sentence."""

from brelan.bots.tricks.steady.card_play import CardPlay
from brelan.kernel.cards import SUIT_NAMES, SUITS

_SURE = 0.97


def percent(chance: float) -> str:
    return f"{min(95, max(5, 5 * round(20 * chance)))}%"


def card_reason(play: CardPlay, card: int, aim: str, counts: bool, needless: bool) -> str:
    """A card `counts` if it is worth points, and is `needless` if a lower one would do as much."""
    sign = play.table.signs(card)
    if needless and not play.ranks.beats(card, play.ranks.best(play.trick)):
        return f"{sign} wins nothing now, but playing it may unblock the suit or mislead a rival."
    if aim == "lose":
        return _ducking(play, card, sign)
    if aim == "catch":
        if play.trick and not play.risk(card):
            return f"{sign} stays under the best card, and your lower ones are kept for the bidder."
        return f"{sign} gives the best chance of forcing a trick on the bidder, now or later."
    return _following(play, card, sign, counts) if play.trick else _leading(play, card, sign)


def _leading(play: CardPlay, card: int, sign: str) -> str:
    suit = play.ranks.suit[card]
    if suit not in SUITS:
        return "Nothing beats the joker, and you name the suit that the others must play to it."
    name, run, chance = SUIT_NAMES[suit], play.suited(play.hand, suit), play.chance(card)
    if card in play.trumps:
        if sum(play.length(hand, suit) for hand in play.foes) < 0.2:
            return f"The others have no trumps left, so {sign} keeps the lead on your side."
        if play.is_master(card):
            return f"No trump against you beats {sign}, and it draws theirs before they can ruff."
        return f"Leading {sign} draws trumps, and may force out a higher one."
    if play.is_master(card):
        ruff = "" if chance > _SURE else ", before anyone can trump it"
        return f"{sign} is as high as anything left against you in {name}: cash it{ruff}."
    partners = {hand.zone: hand for hand in play.friends if hand.seat != play.me.seat}
    for zone, led in play.memory.leads:
        if zone in partners and play.ranks.suit.get(led) == suit:
            return f"@{partners[zone].seat} led {name} earlier, and {sign} returns the suit."
    if chance > 0.7:
        return f"Leading {sign} wins your side the trick about {percent(chance)} of the time."
    if len(run) == 1 and play.trumps.intersection(play.hand):
        return f"{sign} is the last of your {name}, so you can trump the suit afterwards."
    if len(run) > 1 and card == run[-1]:
        return f"{sign} may force out a higher card, and so promote your other {name}."
    if len(run) >= 4:
        return f"Leading {name} wears down the others' cards in a suit where you are long."
    return f"{sign} parts with the lead cheaply, and keeps your better cards guarded."


def _following(play: CardPlay, card: int, sign: str, counts: bool) -> str:
    best, holder, chance = play.ranks.best(play.trick), play.winning(), play.chance(card)
    ours = holder.number in play.side
    if play.ranks.beats(card, best):
        ruffs = card in play.trumps and play.trick[0] not in play.trumps
        if ours and not play.later:
            return f"{sign} takes over your side's trick, so that this hand leads next."
        if chance > _SURE:
            return f"{sign} {'trumps' if ruffs else 'takes'} the trick, and nobody should beat it."
        verb = "Trumping with" if ruffs else "Playing" if card == play.legal[0] else "Going up with"
        return f"{verb} {sign} wins your side the trick about {percent(chance)} of the time."
    if ours:
        whose = "Your side" if holder.seat == play.me.seat else f"@{holder.seat}"
        spent = "all you need spend" if card == play.legal[0] else "the card to part with"
        then = f"add the points in {sign}" if counts else f"{sign} is {spent}"
        return f"{whose} holds the trick so far, so {then}."
    if any(play.ranks.beats(other, best) for other in play.legal):
        return f"Play {sign}, and keep your higher cards for a trick where they will do more."
    why = (
        "counts, but would most likely be lost later"
        if counts
        else "is the card you can best spare"
    )
    return f"You cannot beat {play.table.signs(best)}, and {sign} {why}."


def _ducking(play: CardPlay, card: int, sign: str) -> str:
    risk = play.risk(card)
    if not play.trick:
        if risk < 0.4:
            return f"Somebody will probably have to beat {sign}, which takes the lead off you."
        return f"{sign} may well win, but it is better risked now than later."
    if not risk:
        if (suit := play.ranks.suit[card]) != play.ranks.suit.get(play.trick[0]):
            if suit in SUITS and len(play.suited(play.hand, suit)) == 1:
                return f"{sign} is the last of your {SUIT_NAMES[suit]}: be rid of the suit."
            return f"You cannot follow suit, so be rid of {sign} while it can do no harm."
        return f"{sign} goes safely under {play.table.signs(play.ranks.best(play.trick))}."
    if any(not play.risk(other) for other in play.legal):
        return f"You could duck, but {sign} is likely to do more harm later than it does now."
    if play.later and risk < 0.7:
        return f"You cannot duck, but somebody may have to beat {sign}."
    return f"You can hardly avoid this trick, so let it cost you {sign}."
