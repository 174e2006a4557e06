import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest

PACK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]


def cards(some):
    return ",".join(some)


def all_but(left):
    return cards(card for card in PACK if card not in left.split())


@pytest.fixture
def answer(brelan_cli):
    def answer(line):
        ran = brelan_cli(f"odds {line} --json")
        assert (ran.status, ran.err) == (0, "")
        return json.loads(ran.out)

    return answer


def test_fractions_are_strings(answer):
    report = answer("punto-banco -o packs=6")
    assert report["exact"] is True
    tie = Fraction(83_552_962_932_288, 878_869_206_895_680)
    assert (report["outcomes"]["tie"], report["bets"]["tie"]) == (str(tie), str(9 * tie - 1))


def test_twenty_ones_keys(answer):
    assert answer("twenty-one -o packs=1 -o split_hands=2")["ev"] == pytest.approx(0.0015312)
    moves = answer("twenty-one -o packs=1 --hand 6s,5♥ --up AS")["moves"]
    assert moves["double"] == pytest.approx(0.240259, abs=1e-6)


def test_seen_may_be_repeated(answer):
    report = answer("bluff --seen AS,AH --seen AD")
    assert (report["cards"], report["hands"]["four of a kind"]) == (17, 4 * 13)


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        (
            "punto-banco -o packs=6",
            [
                r"Punto Banco\. Exact, from 312 cards not seen\.",
                r"Player pair +-11\.2540% +-35/311",
                r"Player +44\.6279% +\d+/\d+",
                r"Tie +9\.5069% +\d+/\d+",
                r"T +-\d+ +\+\d+ +\+[\d,]+ +0",
            ],
        ),
        (
            "21 -o packs=1 -o split_hands=2",
            [
                r"Player's expectation +\+0\.1531%",
                r"H hit, S stand, P split, Dh double or else hit, Ds double or else stand\.",
                r"18 +S( +Ds){4}( +S){2}( +H){2} +S",
                r"8,8( +P){10}",
            ],
        ),
        ("21 -o packs=1 --hand 6S,5H --up AS", [r"Best move +Double", r"Double +\+24\.0259%"]),
        ("21 -o peek=false --hand 6S,5H --up KS", [r"Best move +Hit", "Each move, allowing .*"]),
        (
            f"blackjack --dealer-doubles A,T --seen {cards(PACK[:28])}",
            [r"Dealer's edge.*%", r"Pairs, if the dealer has doubled", r"payoffs=false .*"],
        ),
        ("baccardo --hand R7,B7,Policeman", [r"Golden Star \(held\) +6\.25% +15\.0-1 .*"]),
        ("basset", [r"Player's expectation +-1\.3975%"]),
        ("basset --seen AS,KD", [r"Take the winnings, or ride\?"]),
        ("banker-and-broker", [r"Tie +5\.8824% +1/17"]),
        ("butcher-boy", [r"Q +7\.6923% +1/13"]),
        ("bet-or-drop", [r"Bet or Drop\. Exact, before the draw, from 52 cards not seen\."]),
        (
            "bet-or-drop --hand 8S,7S,6S,5S,2D --against 1 --keep 8S,7S --samples 100",
            [r".*Sampled, 100 deals, allowing for the draw, .*", "Against 1 player, keeping 8S 7S"],
        ),
        ("bluff", ["15,504 hands", r"Four of a kind +80 +0\.5160% +193\.8"]),
        (
            "brag --hand AS --samples 100",
            [r"Brag\. Sampled, 100 deals, .*", r"Takes the pot +[\d.]+% +[\d.]+% to [\d.]+%"],
        ),
    ],
)
def test_what_is_printed(brelan_cli, line, lines):
    ran = brelan_cli(f"odds {line}")
    printed = [each.strip() for each in ran.out.splitlines()]
    assert (ran.status, ran.err) == (0, "")
    assert [each for each in lines if not any(re.fullmatch(each, p) for p in printed)] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bourre", "no odds for Bourré.*punto-banco, twenty-one, blackjack"),
        ("chemin-de-fer", "try `brelan solve`"),
        ("punto-bnaco", "Punto Banco|punto-banco"),
        ("21 -o pack=2", "packs"),
        ("21 --seen ZZ", "ZZ"),
        ("21 --seen JK", "JK"),
        ("21 -o packs=1 --hand AS,5H --up AS", "AS is named 2 times, but the 52 cards .* hold 1"),
        ("bluff --hand 2S", "2S"),
        ("21 --hand 6S,5H", "one card `up`"),
        ("21 --hand 6S --up 5H", "two cards or more"),
        ("21 --hand KS,QS,2S --up 5H", "bust, on 22"),
        ("21 --against 2", "take seen, hand and up, not 'against'"),
        ("21 --dealer-stands 16", "not 'dealer_stands'"),
        (f"21 -o packs=1 --seen {cards(PACK)}", "exhausted"),
        (f"21 -o packs=1 --hand 2S,3S --up 4S --seen {all_but('2S 3S 4S 5S')}", "exhausted"),
        (
            f"21 -o packs=1 --hand KS,9S --up AS --seen {all_but('KS 9S AS TS TH')}",
            "Every card left would give the dealer a natural",
        ),
        (f"punto-banco -o packs=1 --seen {cards(PACK[5:])}", "needs 6, and that leaves 5"),
        ("punto-banco --hand AS", "take seen, not 'hand'"),
        (f"blackjack --seen {cards(PACK)}", "exhausted"),
        (f"blackjack --hand 8S,8H --up 9S --seen {all_but('8S 8H 9S TS TH')}", "2 split hands"),
        ("blackjack --dealer-stands 22", "from 12 to 21, not 22"),
        ("blackjack --dealer-doubles X", "such as 'A,T', not 'X'"),
        (f"basset --seen {cards(PACK)}", "exhausted"),
        (f"banker-and-broker --seen {cards(PACK[1:])}", "exhausted"),
        ("baccardo --seen AS", "AS"),
        ("baccardo --hand R7,R7,R7,B7,B7,B7", "at most 5 cards, not 6"),
        (f"baccardo -o red=1,1 --seen {cards(['Silver', 'Royal'])} -p 4", "needs a Red"),
        ("baccardo -o red=20,20,20,20,20 -o blue=20,20,20", "at most 160 cards"),
        ("bango --hand AS,KS", "5 cards each"),
        ("bango --hand AS,KS,QS,JS,TS --seen 2S", "name them all"),
        ("bango --hand AS,AH,AD,KS,KH --seen AC,KC", "the deal is over"),
        ("butcher-boy --seen AS,AH,AD,AC", "All four aces"),
        ("brag --hand AS,KS,QS,JS", "at most 3 cards, not 4"),
        ("brag --hand AS,KS,QS --keep AS", "Brag has no draw"),
        ("brag --against 2", "needs a `hand`"),
        ("bluff --hand AS --against 4", "from 1 to 3, not 4"),
        ("bluff --hand AS --seen KS", "exhausted"),
        ("brag --hand AS --samples 2000000", "to 1,000,000"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_is_named(brelan_cli, line, cause):
    ran = brelan_cli(f"odds {line} --json")
    assert (ran.status, ran.out) == (2, "")
    assert re.search(cause, ran.err)
    assert len(ran.err.splitlines()) <= 2


def test_a_game_of_fractions_does_not_wait_for_numpy():
    program = "import sys, brelan as b; b.odds(b.load('basset')); print('numpy' in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "False\n"
