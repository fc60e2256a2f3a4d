"""Reads dice as people type them. What looks like notation and is not understood is refused, never dropped."""

from __future__ import annotations

import re

from rules.dice.formula import Formula, Term
from rules.refusal import Phrase, Refusal
from rules.text import plain_signs

MAX_LENGTH = 500
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000

_DIE = r"[dдкk](?:[0-9]+|%)"
_START = re.compile(r"\s*(?:/(?:roll|r)(?![a-ce-z]))?\s*(?P<sign>[+-]?)\s*", re.I)
_TERM = re.compile(r"(?P<count>[0-9]*)[dдкk](?P<sides>[0-9]+|%)|(?P<number>[0-9]+)", re.I)
# Only a first term may be written `2 d6`: further on, that could as well be a forgotten plus.
_FIRST_TERM = re.compile(r"(?P<count>[0-9]*)\s*[dдкk](?P<sides>[0-9]+|%)|(?P<number>[0-9]+)", re.I)
_SIGN = re.compile(r"\s*(?P<sign>[+-])\s*")
_MARKED_COMMENT = re.compile(r"\s*#")
_COMMENT = re.compile(r"\s+-+\s*(?=[^\s+-])|[,:;]?\s+(?=[^\s+-])")
_OTHER_NOTATION = re.compile(
    rf"""
      [*/\\×÷·^!<>=≤≥%]                                          # arithmetic, explosions, comparisons
    | [0-9]*{_DIE} | [0-9]*d[f]?(?!\S) | [0-9]+[дк](?!\S)        # a die with no sign before it
    | [xх]\s*[0-9]                                               # times
    | (?:k[hl]|d[hl]|r[roa]|min|max|c[sf])\s*[<>=]*\s*[0-9]      # keep, drop, reroll, count
    | (?:[rehltfsbwp]|m[ia]|ie|xo|s[ad]|kb|kw)[<>=]*[0-9]+(?!\w)
    | (?:k[hl]?|d[hl]|r[ro]|adv|dis|(?:dis)?advantage|explode)(?![\w'’])
    | (?:keep|drop|reroll)\s+(?:high|low|best|worst|[0-9])
    | [\[(][^\])]*[\])]\s*[-+*/]\s*(?:[0-9]|{_DIE})              # a label in the middle of a sum
    | \(\s*[0-9]*\s*(?:[-+*/]\s*[0-9]|{_DIE})                    # more of the sum, in brackets
    """,
    re.I | re.X,
)


def parse(typed: str) -> Formula:
    if len(typed) > MAX_LENGTH:
        raise Refusal("formula_too_long", Phrase("A formula may be {limit} characters at most."), limit=MAX_LENGTH)
    return read(typed.strip())


def read(typed: str) -> Formula:
    """`parse` with no limit on length, for a stored formula: the plain form can be longer than what was typed."""
    text = plain_signs(typed)
    start = _START.match(text)
    assert start  # every part of it is optional
    sign, found = start["sign"], _FIRST_TERM.match(text, start.end())
    if not found:
        raise _unreadable(typed, start.end()) if text[start.end() :] else _no_dice(typed)
    terms = []
    while found:
        terms.append(_term(found, -1 if sign == "-" else 1))
        end = found.end()
        joint = _SIGN.match(text, end)
        sign, found = (joint["sign"], _TERM.match(text, joint.end())) if joint else ("", None)

    comment = typed[_comment_start(typed, text, end) :].strip()
    count = sum(term.count for term in terms if term.sides)
    if not count:
        raise _no_dice(typed)
    if count > MAX_DICE:
        raise Refusal("too_many_dice", Phrase("One roll may have {limit} dice at most."), limit=MAX_DICE)
    return Formula(tuple(terms), comment)


def _term(found: re.Match[str], sign: int) -> Term:
    spot = found[0]
    if found["number"]:
        if int(spot) > MAX_NUMBER:
            raise Refusal(
                "bad_formula", Phrase("“{spot}”: a number may be {limit} at most."), spot=spot, limit=MAX_NUMBER
            )
        return Term(sign, int(spot))
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    if not count:
        raise Refusal("bad_formula", Phrase("“{spot}”: roll at least one die."), spot=spot)
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal("bad_formula", Phrase("“{spot}”: a die has 1 to {limit} sides."), spot=spot, limit=MAX_SIDES)
    return Term(sign, count, sides)


def _comment_start(typed: str, text: str, end: int) -> int:
    if end == len(text):
        return end
    if marked := _MARKED_COMMENT.match(text, end):
        return marked.end()
    gap = _COMMENT.match(text, end)
    if not gap:
        raise _unreadable(typed, end)
    if _OTHER_NOTATION.match(text, gap.end()):
        raise _unreadable(typed, gap.end())
    return gap.end()


def _unreadable(typed: str, position: int) -> Refusal:
    rest = typed[position:].lstrip()
    return Refusal(
        "bad_formula",
        Phrase("Cannot read “{spot}” at character {position}. Write dice like 2d6+1, and put # before a comment."),
        spot=rest[:20],
        position=len(typed) - len(rest) + 1,
    )


def _no_dice(typed: str) -> Refusal:
    return Refusal("bad_formula", Phrase("There are no dice in “{spot}”. Write them like 2d6+1."), spot=typed[:20])
