"""The words after a formula are a comment only if nothing in them could have been meant as more of the roll."""

from __future__ import annotations

import re

_DIE = r"[0-9]*[dдкk](?:[0-9]+|%)"

# These would be ordinary words or signs further on, but straight after dice they are some other tool's notation.
_AT_THE_START = re.compile(
    rf"""
      [*/\\×÷·^!<>=≤≥%]                                          # arithmetic, explosions, comparisons
    | {_DIE} | [0-9]*d[f]?(?!\S) | [0-9]+[дк](?!\S)              # a die with no sign before it
    | (?:r[roa]|min|max|c[sf])\s*[<>=]*\s*[0-9]                  # reroll, count
    | (?:[rehltfsbwp]|m[ia]|ie|xo|s[ad]|kb|kw)[<>=]*[0-9]+(?!\w)
    | (?:k[hl]?|d[hl]|r[ro]|adv|dis|(?:dis)?advantage|explode)(?![\w'’])
    | (?-i:[efhlprstux]|[HL])\s*$                                # one letter: explode, sort, drop the lowest
    | [xх]\s*[0-9] | [0-9]+\s*(?:[xх×]|times|раза?)\s*$          # a repeat
    """,
    re.I | re.X,
)
_ANYWHERE = re.compile(
    rf"""
      (?<!\w) (?:{_DIE}|[0-9]+df) (?!\w)                         # more dice
    | (?<![0-9]) \+ \s* [0-9(] | (?<!\w) - \s* [0-9]             # a modifier, but not “60+” or “3-5”
    | (?<=(?-i:[a-zа-яё]{{2}})) - [0-9]                          # “cover-10”, but not “T-34”
    | (?<![0-9]) [*×] \s* [0-9] | (?<!\w) [xх] [0-9]+ (?!\w)     # a multiplier
    | (?<=\s) / \s* [0-9] | [<>≤≥] =? \s* [0-9]              # arithmetic, a target
    | \( \s* [0-9]* \s* [-+*/] \s* [0-9]                         # more of the sum, in brackets
    | \b (?:plus|minus|times|плюс|минус|умножить(?:\s+на)?) \s* [0-9]
    | (?<!\w) (?:k[hl]|d[hl]) \s* [0-9]
    | \b (?:keep|drop|reroll) \s+ (?:high|low|best|worst|[0-9])
    """,
    re.I | re.X,
)


def notation_in(text: str, start: int) -> int | None:
    """The result is where the comment at `start` holds something like notation. What follows a `#` is always safe."""
    unmarked = text[start:].partition("#")[0]
    found = _AT_THE_START.match(unmarked) or _ANYWHERE.search(unmarked)
    return start + found.start() if found else None
