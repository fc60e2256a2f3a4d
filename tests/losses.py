"""The tests keep their own account of what settles each kind of awaited thing, apart from the engine's."""

from campaign.engine.awaited import awaited_by
from campaign.models import Entry, Record

UNDOING = ("log.undo", "log.take_back")
ANSWERING = ("tarawa.turn.", "tarawa.roll", "tarawa.luck", "tarawa.burn")
ON_A_RESULT = (
    *("road.confirm", "road.overrule", "road.reroll", "road.boost", "road.help", "road.hinder"),
    *("road.enemy.attack", "style.reroll", "own.apply", "own.help", "own.overrule"),
)
# Nothing is lost with these. They only point at a button that is there anyway.
PROMPTS = {"day", "level", "answers", "deadline", "epilogue", "reserve"}
SETTLED_BY = {
    "roll": (
        "roll.drop",
        "dice.roll",
        "tarawa.roll",
        "tarawa.luck",
        "road.move",
        "fallout.test",
        "fallout.burn",
        "own.roll",
        "own.move",
    ),
    "turn": ANSWERING,
    "idea": ANSWERING,
    "proposal": ("tarawa.turn.apply", "tarawa.turn.reopen"),
    "row": ("catalog.accept", "catalog.decline"),
    "question": ("tarawa.question.",),
    "price": ("tarawa.question.", *ON_A_RESULT),
    "result": ("fallout.damage", "fallout.spend", "fallout.strike", *ON_A_RESULT),
    "harm": (
        *("road.harm.", "fallout.hit", "fallout.blast", "fallout.strike"),
        *("fallout.damage", "fallout.spend", "style.reroll"),
    ),
    "danger": ("road.danger.dismiss", "road.enemy.attack"),
    "miss": ("road.miss.answer", "own.miss.answer", *ON_A_RESULT),
    "words": ("tarawa.words.",),
    "injury": ("fallout.injure",),
    "vote": ("fallout.agree", "fallout.decline", "fallout.propose", "fallout.save"),
    "check": ("fallout.load_check", "fallout.burn"),
    "move": ("fallout.initiative.", "fallout.end_turn", "fallout.advance"),
}


def awaited_from_anyone(state):
    """A thing that passes from one seat to another, with its sheet, still waits."""
    return {(one.key, one.sheet): one for seat in state.seats for one in awaited_by(state, seat)}


def check_losses(before, after, state, entry, confirmed):
    """Whatever has left the list was settled, or was named to the person who then went on."""
    on_the_card = "\n".join(one["en"] for one in entry.secret.get("losses", ()))
    for one in (one for key, one in before.items() if key not in after):
        is_an_enemys_turn = one.kind == "move" and bool(one.buttons)
        if one.kind in PROMPTS or is_an_enemys_turn or entry.action.startswith((*UNDOING, *SETTLED_BY[one.kind])):
            continue
        # What only the dice have dropped could not be asked about, so the GM's card says it.
        told = on_the_card if entry.roll == entry.seq and (not confirmed or one.kind == "miss") else confirmed
        # A vote names whoever its reader answers for, so only its first sentence is the same for all.
        assert (one.text.partition(".")[0] if one.kind == "vote" else one.loss or one.text) in told, (
            f"{entry} has dropped this unasked: {one.text}"
        )

    waiting = {one.piece.made_by for one in after.values() if isinstance(one.piece, Record)}
    cards = Entry.objects.filter(table=state.table, public__waits=True, undone_by=None)
    says_so = {card.seq for card in cards if not card.public.get("ended")}
    assert says_so <= waiting, f"after {entry}, a card still says that it waits"
