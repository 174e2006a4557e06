"""A board made up for the tests. Each hand has one suit from the ace to the jack."""

DEAL = '[Deal "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"]\n'
HEAD = f"""\
[Event "Club night"]
[Board "2"]
[North "Zoë"]
[Dealer "E"]
[Vulnerable "NS"]
{DEAL}"""
RESULT = """\
[Declarer "N"]
[Contract "2S"]
[Result "7"]
"""
AUCTION = """\
[Auction "E"]
Pass 1D Pass 1S
Pass 2S Pass Pass
Pass
"""
# The defence takes three clubs and three hearts, and declarer the rest: one down, vulnerable.
FIRST_SIX = """\
[Play "E"]
CA C8 C5 C2
CK C9 C6 C3
CQ CT C7 C4
H5 H2 HA H8
H6 H3 HK H9
H7 H4 HQ HT
"""
PLAY = f"""{FIRST_SIX}\
D2 DA D8 D5
D3 DK D9 D6
D4 DQ DT D7
S8 S5 S2 SA
S9 S6 S3 SK
ST S7 S4 SQ
CJ DJ HJ SJ
"""
WHOLE = HEAD + RESULT + AUCTION + PLAY
CLAIMED = HEAD + RESULT + AUCTION + FIRST_SIX + "- - D8 -\n*\n"
ONE_DOWN = (2, "2S", "N", 7, -100)


def edited(text, *changes):
    """With each pair of `changes`, old and new, made once."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def line(result):
    assert result.error is None, result.error
    return result.board, result.contract, result.declarer, result.tricks, result.score_ns


# South plays the hand by mistake, so West leads, and takes three hearts before the claim.
SWAPPED = (
    HEAD
    + edited(RESULT, '"N"', '"^S"', '"7"', '"6"')
    + AUCTION
    + '[Play "W"]\nHA H8 H5 H2\nHK H9 H6 H3\nHQ HT H7 H4\n*\n'
)
ANNOTATED = (
    edited(HEAD, "Club night", "#1 club", "Zoë", "Zoë Featherstonehaugh-Cholmondeley")
    + '[Site "Tromsø"]\n[date "2024.03.09"]\n[Scoring "IMP"]\n[Room "Open"]\n'
    + RESULT
    + edited(AUCTION, "1D", "1D =1=", "1S", "1S =2=")
    + '[Note "1:may be short, as @2 knows"]\n[Note "2:four: or more"]\n'
    + '[Note "7:nothing refers to this"]\n'
    + edited(PLAY, "HK", "HK =1=", "H6", "H6 =2=")
    + '[Note "1:cashing"]\n[Note "2:count"]\n'
)
