"""Dice are read as people type them. What looks like notation and is not understood is refused, never dropped."""

from __future__ import annotations

import re
from dataclasses import replace

from rules.dice.comments import notation_in
from rules.dice.formula import FUDGE_SIDES, Brackets, Formula, Part, Product, Target, Term
from rules.refusal import Phrase, Refusal
from rules.text import plain_signs, usual_width

MAX_LENGTH = 500
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
MAX_TOTAL = 1_000_000_000
MAX_BRACKETS = 20

_DIE = r"[dдкk](?P<sides>[0-9]+|%|f(?=k[hl]|d[hl]|[\W\d]|$))"
_START = re.compile(r"\s*(?:/(?:roll|r)(?![a-ce-z]))?\s*", re.I)
_TERM = re.compile(rf"(?P<count>[0-9]*){_DIE}|(?P<number>[0-9]+)", re.I)
# Only a first term may be written `2 d6`: further on, that could as well be a forgotten plus.
_FIRST_TERM = re.compile(rf"(?P<count>[0-9]*)\s*{_DIE}|(?P<number>[0-9]+)", re.I)
_EXPLOSION = re.compile(r"!(?![<>=≤≥])")  # with a comparison, other tools mean the faces that explode
_PICK = re.compile(r"(?:\s*(?P<pick>[kd][hl])\s?|k(?=[0-9]))(?:(?P<picked>[0-9]+)|(?<!\s))(?!\w)", re.I)
_SIGN = re.compile(r"\s*(?P<sign>[+-])\s*")
_TIMES = re.compile(r"\s*[*×]\s*")
_OPENING, _CLOSING = re.compile(r"\(\s*"), re.compile(r"\s*\)")
_TARGET = re.compile(r"\s*(?P<comparison>[<>]=?|[=≤≥])\s*(?P<number>-?[0-9]+)")
_MARKED_COMMENT = re.compile(r"\s*#")
_COMMENT = re.compile(r"\s+-+\s*(?=[^\s+-])|[,:;]?\s+(?=[^\s+-])")


def parse(typed: str) -> Formula:
    if len(typed) > MAX_LENGTH:
        raise Refusal("formula_too_long", Phrase("A formula may be {limit} characters at most."), limit=MAX_LENGTH)
    return read(typed.strip())


def read(typed: str) -> Formula:
    """This is `parse` with no limit on length: a stored formula's plain form can be longer than what was typed."""
    reader = _Reader(typed)
    reader.take(_START)
    start, terms = reader.at, reader.sum()
    if terms is None:
        raise _unreadable(typed, start) if typed[start:] else _no_dice(typed)
    target = reader.target()
    formula = Formula(terms, reader.comment(), target)

    whole = Brackets(1, terms)
    count = sum(term.count for term in whole.plain_terms() if term.sides)
    if not count:
        raise _no_dice(typed)
    if count > MAX_DICE:
        raise Refusal("too_many_dice", Phrase("One roll may have {limit} dice at most."), limit=MAX_DICE)
    if whole.most() > MAX_TOTAL:
        raise Refusal("bad_formula", Phrase("A roll may come to {limit} at most."), limit=MAX_TOTAL)
    return formula


class _Reader:
    """Each method reads one thing and moves past it. If that thing is not next, it returns None and stays put."""

    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, usual_width(plain_signs(typed))
        self.at = self.depth = self.terms_read = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def sum(self) -> tuple[Part, ...] | None:
        parts: list[Part] = []
        while True:
            before, sign = self.at, self.take(_SIGN)
            part = self.product() if sign or not parts else None
            if part is None:  # a dash may begin a comment
                self.at = before
                return tuple(parts) or None
            parts.append(replace(part, sign=-1) if sign and sign["sign"] == "-" else part)

    def product(self) -> Part | None:
        first = self.factor()
        if first is None:
            return None
        factors, before = [first], self.at
        while self.take(_TIMES) and (factor := self.factor()):
            factors.append(factor)
            before = self.at
        self.at = before
        return Product(1, tuple(factors)) if len(factors) > 1 else first

    def factor(self) -> Part | None:
        before = self.at
        if not self.take(_OPENING):
            return self.term()
        self.depth += 1
        if self.depth > MAX_BRACKETS:
            raise Refusal("bad_formula", Phrase("Brackets may be {limit} deep at most."), limit=MAX_BRACKETS)
        parts = self.sum()
        self.depth -= 1
        if parts and self.take(_CLOSING):
            return Brackets(1, parts)
        self.at = before
        return None

    def term(self) -> Term | None:
        found = self.take(_TERM if self.terms_read else _FIRST_TERM)
        if found is None:
            return None
        self.terms_read += 1
        if found["number"]:
            return Term(1, _number(found["number"]))
        term = _dice(found)
        if self.take(_EXPLOSION):
            term = replace(term, explodes=True)
        if pick := self.take(_PICK):
            term = replace(term, pick=(pick["pick"] or "kh").lower(), picked=int(pick["picked"] or 1))
        _check(term, self.typed[found.start() : self.at])
        return term

    def target(self) -> Target | None:
        found = self.take(_TARGET)
        if found is None:
            return None
        comparison = {"≤": "<=", "≥": ">="}.get(found["comparison"], found["comparison"])
        return Target(comparison, _number(found["number"]))

    def comment(self) -> str:
        if self.at < len(self.text) and not self.take(_MARKED_COMMENT):
            if not self.take(_COMMENT):
                raise _unreadable(self.typed, self.at)
            if (spot := notation_in(self.text, self.at)) is not None:
                raise _unreadable(self.typed, spot)
        return self.typed[self.at :].strip()


def _number(digits: str) -> int:
    if abs(int(digits)) > MAX_NUMBER:
        raise Refusal(
            "bad_formula", Phrase("“{spot}”: a number may be {limit} at most."), spot=digits, limit=MAX_NUMBER
        )
    return int(digits)


def _dice(found: re.Match[str]) -> Term:
    count, sides = int(found["count"] or 1), found["sides"].lower()
    if sides == "f":
        return Term(1, count, FUDGE_SIDES, fudge=True)
    return Term(1, count, 100 if sides == "%" else int(sides))


def _check(term: Term, spot: str) -> None:
    if not term.count:
        raise Refusal("bad_formula", Phrase("“{spot}”: roll at least one die."), spot=spot)
    if not 1 <= term.sides <= MAX_SIDES:
        raise Refusal("bad_formula", Phrase("“{spot}”: a die has 1 to {limit} sides."), spot=spot, limit=MAX_SIDES)
    if term.explodes and (term.sides == 1 or term.fudge):
        raise Refusal("bad_formula", Phrase("“{spot}”: such a die cannot explode."), spot=spot)
    most = term.count if term.pick.startswith("k") else term.count - 1
    if term.pick and not 1 <= term.picked <= most:
        cause = Phrase("“{spot}”: keep or drop some of the dice that are rolled, and leave at least one.")
        raise Refusal("bad_formula", cause, spot=spot)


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
