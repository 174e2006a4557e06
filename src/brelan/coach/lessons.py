"""Learning a game by playing it: each new kind of decision and of score is explained once."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from brelan.coach import passages as page
from brelan.coach.passages import Passage, stems
from brelan.kernel import Amount, Choice, Game, Offer, Pick, View, count, listing
from brelan.kernel import events as ev
from brelan.kernel.card_play import LayCard, rule_in_force
from brelan.kernel.words import sentence_case, who

GENTLE_BOTS = "steady"

_LETTERS = 900  # Characters of the rules page in one lesson.
_MOST_OFFERS = 5  # Described in one lesson.
# Patterns for the headings of a rules page.
_OPENING = r"^cards|^the (deal|pack|layout|melds|rank|braggers)|^melds|^deal|high and low|who wins"
_SCORING = r"scor|settl|winning|paying|who wins"
# Where a rules page is likeliest to explain a verb, if not under a heading with the verb in it.
_HEADINGS = {
    "play": r"play|trick",
    "bid": r"bid|auction",
    "bet": r"bet|stak|^the deal",
    "check": r"betting",
    "fold": r"betting",
    "stake": r"stak",
    "draw": r"draw|turn|play",
    "discard": r"draw|turn|discard",
    "meld": r"turn",
    "move": r"play",
    "deal": r"play",
    "turn": r"play",
    "hit": r"play",
    "stand": r"play|settl",
    "declare": r"meld|high and low",
}
_DECLINING = ("done", "decline", "resign", "watch", "keep")  # They say little of a decision.
_STAKES = ("", *stems("ante bets stake bank"))  # Payments that need no lesson.
_GAINS = stems("score cost win pay lose")
# Seats, cards, suits and numbers: two sentences that differ only in these teach the same thing.
_PARTICULARS = re.compile(
    r"@\d+('s)?:?|(10|[2-9JQKA])?[♠♥♦♣]|\d+|(spade|heart|diamond|club)s?\b|\bon .*"
)


class Lesson(Struct, frozen=True):
    """`says` is about this moment, and may name seats. `rules` is Markdown, from the rules page.

    A lesson about a `decision` should be given with a hint.
    """

    title: str
    says: tuple[str, ...]
    rules: str
    decision: bool = False


def kind_of(view: View[Any]) -> str:
    """The kind of decision that a view waits for."""
    ask = view.ask
    return type(ask.context if isinstance(ask, LayCard) else ask).__name__


class Tutor:
    """Tracks what one learner has been told. It reads only that learner's views."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._met: set[tuple[str, str]] = set()
        self._read: set[Passage] = set()
        self._opened: set[Passage] = set()  # Read at the outset, and worth a second reading.

    def _is_new(self, *topic: str) -> bool:
        key = topic[0], " ".join(topic[1:])
        new = key not in self._met
        self._met.add(key)
        return new

    def opening(self) -> list[Lesson]:
        """The aim, and what must be known before the first decision."""
        game = self._game
        aim = [p for section in page.under(game.id, page.AIM).values() for p in section]
        self._opened.update(aim)
        promise = "Each new kind of decision, and each score, is explained as it comes."
        lessons = [Lesson(f"{game.name}: the aim", (promise,), page.markdown(aim) or game.summary)]
        # Where there is nothing to choose, or only how to bet, no decision will explain the play.
        passive = game.automatic or bool(page.under(game.id, "^betting$"))
        headings = _OPENING + "|^play|^opening|^before the deal|^bobtails" * passive
        for heading, section in page.under(game.id, headings).items():
            chosen = page.within(section, _LETTERS)
            self._opened.update(chosen)
            lessons.append(Lesson(heading, (), page.markdown(chosen)))
        return lessons

    def lessons(self, view: View[Any], since: int) -> list[Lesson]:
        """What is new in the events from number `since` on, and in the decision that follows."""
        events = view.events[since:]
        found = [self._scores(events), self._closing(events, view.table.over), self._decision(view)]
        return [lesson for lesson in found if lesson]

    def _reading(self, chosen: Sequence[Passage]) -> str:
        self._read.update(chosen)
        return page.markdown(chosen)

    def _decision(self, view: View[Any]) -> Lesson | None:
        ask, t = view.ask, view.table
        if ask is None or not view.offers:
            return None
        kind, prompt = kind_of(view), ask.prompt(t)
        verbs = list(dict.fromkeys(offer.verb for offer in view.offers))
        first = self._is_new("decision", kind)
        fresh = [verb for verb in verbs if self._is_new(kind, verb)]
        rule = rule_in_force(t[ask.source], ask.rules) if isinstance(ask, LayCard) else None
        new_rule = bool(rule) and self._is_new("rule", *stems(_PARTICULARS.sub("", rule or "")))
        new_prompt = self._is_new("prompt", *stems(_PARTICULARS.sub("", prompt)))
        if not (fresh or new_rule or new_prompt):
            return None
        for offer in view.offers:  # The move that closes a batch is part of the same decision.
            if isinstance(offer, Pick) and offer.batch:
                self._is_new(kind, offer.batch.then)
        says = [prompt]
        if rule and rule not in prompt:
            says.append(rule)
        says += _offers([offer for offer in view.offers if offer.verb in fresh])
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind)
        about = f"{name} {prompt} {rule or ''}"
        chosen = self._passages(fresh, verbs, about, whole=first)
        if not (fresh or new_rule) and self._read.issuperset(chosen):
            return None
        if not fresh:
            title = "A rule of play" if new_rule else "Something new"
        elif isinstance(ask, LayCard) and verbs == ["play"]:
            title = "Leading" if kind == "Lead" else "Playing to a trick"
        else:
            title = f"{'Your turn' if first else 'Something new'}: {listing(fresh, 'or')}"
        return Lesson(title, tuple(says), self._reading(chosen), decision=True)

    def _passages(
        self, fresh: list[str], verbs: list[str], about: str, *, whole: bool
    ) -> list[Passage]:
        """The passage that best fits a decision, its neighbours, and one for each verb left out."""
        game = self._game.id
        key_verbs = [verb for verb in fresh if verb not in _DECLINING]
        query = dict.fromkeys(stems(about), 1.0) | dict.fromkeys(stems(" ".join(key_verbs)), 3.0)
        headings = "|".join(_HEADINGS[verb] for verb in verbs if verb in _HEADINGS)
        ranked = page.best(game, query, headings)
        if not ranked:
            return [p for s in page.under(game, "play|rules").values() for p in s][:1]
        top = ranked[0]
        chosen = [top]
        if whole:
            section = [p for p in page.passages(game) if p.heading == top.heading]
            neighbours = [section[0], *(p for p in ranked if p in section)]
            neighbours = [
                p
                for p in neighbours
                if p not in self._opened or (p is section[0] and len(p.text) < _LETTERS / 3)
            ]
            unread = (p for p in dict.fromkeys(neighbours) if p != top and p not in self._read)
            chosen = page.within([top, *(p for p in unread if not p.is_aside)], _LETTERS)
        for verb in key_verbs:
            words = set(stems(verb))
            if not any(words <= passage.words for passage in chosen):
                chosen += [p for p in ranked if words <= p.words and p not in self._read][:1]
        return chosen

    def _scores(self, events: Sequence[ev.Event]) -> Lesson | None:
        says, chosen, words = [], [], []
        for why, sentence in self._scorings(events):
            topic = stems(_PARTICULARS.sub("", re.split(r"(?<!\d)[:,(]", why)[0])) or stems(why)
            if " ".join(topic) not in _STAKES and self._is_new("score", *topic):
                says.append(sentence)
                query = dict.fromkeys([*_GAINS, *stems(why)], 0.5) | dict.fromkeys(topic, 2.0)
                found = page.best(self._game.id, query, f"{_SCORING}|{page.AIM}|^(the )?melds")
                chosen += found[:1]
                words += topic
        if not says:
            return None
        title = "How the chips moved" if self._game.counts == "chips" else "How that scored"
        self._read.update(chosen)
        return Lesson(title, tuple(says), page.markdown(page.rows_about(p, words) for p in chosen))

    def _scorings(self, events: Sequence[ev.Event]) -> Iterator[tuple[str, str]]:
        """The reason for each score or payment, and a sentence that tells it."""
        game = self._game
        for event in events:
            if isinstance(event, ev.Scored) and event.points:
                noun = "penalty point" if game.counts == "penalties" else "point"
                verb = "lost" if event.points < 0 else "took" if noun != "point" else "scored"
                fact = f"{who(game.partners(event.side))} {verb} {count(abs(event.points), noun)}"
            elif isinstance(event, ev.Paid):
                payer, payee = event.source.owner, event.target.owner
                chips = count(event.amount, "chip")
                if payee is not None and payee != payer:
                    fact = f"@{payee} got {chips}" + f" from @{payer}" * (payer is not None)
                elif payer is not None and payee is None:
                    fact = f"@{payer} paid {chips}"
                else:
                    continue
            else:
                continue
            yield event.why, f"{fact}. {sentence_case(event.why)}."

    def _closing(self, events: Sequence[ev.Event], over: bool) -> Lesson | None:
        if not any(isinstance(e, ev.DealEnded) for e in events) or not self._is_new("end"):
            return None
        game = self._game
        rest = [
            p for section in page.under(game.id, f"{_SCORING}|the end").values() for p in section
        ]
        rest = rest or page.best(game.id, dict.fromkeys(stems("match lasts ends"), 1.0))[:1]
        rules = self._reading(page.within(rest, _LETTERS, self._read))
        says = [f"That was a whole {game.deal_title.lower()}."]
        if not over:
            says[0] += " As you play on, anything new will still be explained."
        met = {passage.heading for passage in self._read | self._opened}
        if unmet := [h for h in page.under(game.id, "") if h not in met]:
            says.append(f"The rules page has more, under {listing(f'“{h}”' for h in unmet)}.")
        return Lesson("Scoring, and the end", tuple(says), rules)


def _offers(offers: Sequence[Offer]) -> list[str]:
    """A line for each offer that has more to tell than its name."""
    lines: dict[str, str] = {}
    for offer in offers:
        if not isinstance(offer, Choice | Amount):
            continue
        name = offer.label or sentence_case(f"{offer.verb} {offer.words}".rstrip())
        told = [offer.hint.rstrip(".")] if offer.hint else []
        if isinstance(offer, Amount) and offer.low < offer.high:
            told.insert(0, f"from {offer.low:,} to {offer.amounts[-1]:,}")
        if told:
            lines.setdefault(offer.hint or name, f"{name}: {'; '.join(told)}.")
    return list(lines.values())[:_MOST_OFFERS]
