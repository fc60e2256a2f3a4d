"""A person picks among these kinds of notice."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext_lazy

AWAITED, DEADLINE, NUDGE, WHISPER, MENTION = "awaited", "deadline", "nudge", "whisper", "mention"
FEED, SESSION = "feed", "session"
_FOR_ANYONE = {
    SESSION: gettext_lazy("The next session is three hours away"),
    WHISPER: gettext_lazy("A whisper to me"),
    MENTION: gettext_lazy("Somebody mentions me with @"),
}
FOR_PLAYERS: dict[str, Any] = {
    AWAITED: gettext_lazy("Something awaits me: a turn, a roll or a vote"),
    DEADLINE: gettext_lazy("My deadline is near, and I have not answered"),
    NUDGE: gettext_lazy("The GM nudges me"),
    "answer": gettext_lazy("My question is answered"),
    "outcome": gettext_lazy("A turn is over"),
    **_FOR_ANYONE,
}
FOR_GMS: dict[str, Any] = {
    "answers": gettext_lazy("Everyone has answered"),
    DEADLINE: gettext_lazy("A deadline has passed"),
    "question": gettext_lazy("A player asks a question"),
    "newcomer": gettext_lazy("A newcomer asks to join"),
    AWAITED: gettext_lazy("Anything else that needs me"),
    **_FOR_ANYONE,
}
# These await the very person who has just brought them about.
OWN_DOING = {"day", "proposal", "result"}


def kind_of_awaited(awaited: str, *, is_gm: bool) -> str:
    return awaited if is_gm and awaited in FOR_GMS else AWAITED
