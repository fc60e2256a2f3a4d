"""A line's `/words` count wherever they stand, since one that was taken for text would make a secret public."""

from __future__ import annotations

import re
from dataclasses import dataclass

from campaign.core.viewer import ALL, BLIND, GROUP, PRIVATE
from rules.refusal import Phrase, Refusal
from rules.text import usual_width

WHISPER, TO_THE_GM, ROLL = "whisper", "gm", "roll"
_SPELLINGS = {
    BLIND: "b blind в вслепую",
    PRIVATE: "p private с скрыто",
    ALL: "o open о открыто",
    GROUP: "g group г группе",
    TO_THE_GM: "gm dm м мастеру ведущему",
    WHISPER: "w whisper ш шёпот шепот",
    ROLL: "r roll",
}
FLAGS = {spelling: flag for flag, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_FLAG = re.compile(r"(?<!\S)[/\\]([^\W\d]+)(?:[:,.!]?(?:\s+|$)|(?=@))")
_UNSEEN = " \t\r\n\u00a0\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"  # which a paste may bring before a flag
_COMMAND = re.compile(r"/|\\[^\W\d]")
_GLUED_ROLL = re.compile(r"/r(?:oll)?(?=[0-9(]|[dдкk][0-9%])", re.I)


@dataclass(frozen=True)
class Flagged:
    text: str  # without its flags
    audience: str | None = None  # or WHISPER or TO_THE_GM
    must_roll: bool = False
    whisper_at: int = 0  # where in the text the names after `/w` begin


def take_flags(line: str, *, strict: bool = False) -> Flagged:
    """An unknown `/word` is refused at the start of a line. Further on it is text, unless `strict`."""
    line = line.strip().lstrip(_UNSEEN)
    plain, text, flags, whisper_at, done = usual_width(line), "", set(), 0, 0
    if glued := _GLUED_ROLL.match(plain):
        flags, done = {ROLL}, glued.end()
    for found in _FLAG.finditer(plain, done):
        flag = FLAGS.get(found[1].casefold())
        if flag == ALL and not strict and (text + line[done : found.start()]).strip():
            continue  # as in “w /o”: only at the start may a flag widen the audience
        if flag:
            text, done = text + line[done : found.start()], found.end()
            flags.add(flag)
            if flag == WHISPER:
                whisper_at = len(text)
        elif strict:
            raise _unknown(found[0])
    text = (text + line[done:]).rstrip()
    if _COMMAND.match(usual_width(text)):
        raise _unknown(text.split()[0])
    audiences = flags - {ROLL}
    if len(audiences) > 1:
        raise Refusal("bad_flag", Phrase("A line takes only one of /p, /w, /g, /b and /o."))
    return Flagged(text, audiences.pop() if audiences else None, ROLL in flags, whisper_at)


def _unknown(word: str) -> Refusal:
    cause = Phrase(
        "There is no command “{word}”, so nothing was sent. There are /p (private), /w name (whisper), "
        "/g (group), /b (blind), /o (open) and /r (roll)."
    )
    return Refusal("bad_flag", cause, word=word.strip()[:20])
