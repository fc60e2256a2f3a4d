"""Questions to the GM wait in a queue, and are charged only when answered."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from campaign.core.games import Game
from campaign.core.viewer import ALL, PRIVATE
from campaign.engine.actions import GM, MAX_COMMENT, Report, action
from campaign.engine.messages import CommonValues, Message
from campaign.engine.play import Play
from campaign.engine.records import RecordKind
from campaign.log.cards import Card
from campaign.models import Record
from campaign.tarawa.actions.marine_changes import never_blind
from campaign.tarawa.actions.points import paid_line, pay_point
from campaign.tarawa.actions.rolls import PAY
from campaign.tarawa.actions.turns.tasks import TASK, task_view
from campaign.tarawa.turns.board import TASKS
from rules.refusal import Phrase, Refusal
from sheets.fields import Flag, Id, Prose, optional
from sheets.models import Sheet

MAX_WAITING = 10


class Question(Struct, frozen=True):
    text: str
    audience: str
    pay: str = "attribute"
    stage: str = "asked"  # then perhaps "priced", when the GM asks whether he will pay, and "agreed"
    task: int | None = None  # whose hidden threshold it asks for


QUESTIONS = RecordKind("question", Question, Phrase("That question is no longer waiting."))
QUESTION = Id(gettext_lazy("Question"))


def _waiting(play: Play, number: int) -> tuple[Record, Question, Sheet]:
    record = QUESTIONS.at(play, number)
    sheet = play.get(Sheet, record.sheet)
    if sheet is None or not play.actor.controls(sheet):
        raise Refusal("no_such_record", QUESTIONS.missing)
    return record, QUESTIONS.read(record), sheet


class Price(TypedDict, total=False):
    paid: str | None  # none, if it was free
    asked: str


class QuestionValues(CommonValues, Price):
    step: str
    question: int
    answer: NotRequired[str]
    threshold: NotRequired[int]
    task_name: NotRequired[str]


STEP = Message[QuestionValues, Price]("tarawa.question")


def _step(step: str, record: Record, sheet: Sheet) -> Report:
    question = QUESTIONS.read(record)
    public: QuestionValues = {"step": step, "question": record.number, "asked": question.text}
    return STEP.report(public, sheet=sheet, audience=question.audience)


@action(
    "tarawa.question.ask",
    {"text": Prose(gettext_lazy("Question"), MAX_COMMENT, required=False), "pay": PAY, "task": optional(TASK)},
    sheet="played",
    audience=True,
)
def ask(play: Play, sheet: Sheet, text: str = "", pay: str = "attribute", task: int | None = None) -> Report:
    """With a `task`, the question asks for its hidden threshold, and needs no words."""
    if task is not None:
        record = play.get(Record, task)
        if record is None or record not in TASKS.open(play, sheet.group):
            raise Refusal("no_such_record", TASKS.missing)
        if "threshold" in task_view(record, sheet=sheet.number):
            raise Refusal("not_hidden", Phrase("This task's threshold is known already."))
        text = text or _("How many points does “{task}” take?").format(task=TASKS.read(record).name)
    if not text:
        raise Refusal("bad_argument", Phrase("Write the question."))
    if sum(record.sheet == sheet.number for record in QUESTIONS.open(play)) >= MAX_WAITING:
        raise Refusal(
            "too_many_questions", Phrase("Wait for answers: {limit} questions are in the queue."), limit=MAX_WAITING
        )
    never_blind(play)
    return _step(
        "asked", QUESTIONS.add(play, Question(text, play.audience or ALL, pay, task=task), sheet=sheet.number), sheet
    )


@action("tarawa.question.price", {"question": QUESTION}, roles=GM)
def price(play: Play, question: int) -> Report:
    record, _asked, sheet = _waiting(play, question)
    QUESTIONS.update(record, stage="priced")
    return _step("priced", record, sheet)


@action("tarawa.question.agree", {"question": QUESTION, "pay": PAY})
def agree(play: Play, question: int, pay: str = "attribute") -> Report:
    record, _asked, sheet = _waiting(play, question)
    QUESTIONS.update(record, stage="agreed", pay=pay)
    return _step("agreed", record, sheet)


@action("tarawa.question.drop", {"question": QUESTION})
def drop(play: Play, question: int) -> Report:
    """The GM declines the question, or its player takes it back."""
    record, _asked, sheet = _waiting(play, question)
    record.open = False
    return _step("declined" if play.seat.is_gm else "withdrawn", record, sheet)


@action(
    "tarawa.question.answer",
    {
        "question": QUESTION,
        "text": Prose(gettext_lazy("Answer"), MAX_COMMENT, required=False),
        "free": Flag(gettext_lazy("Free")),
    },
    roles=GM,
    audience=True,
)
def answer(play: Play, question: int, text: str = "", free: bool = False) -> Report:
    record, asked, sheet = _waiting(play, question)
    task = play.get(Record, asked.task)
    if not (text or task):
        raise Refusal("bad_argument", Phrase("Write the answer."))
    if asked.stage == "priced" and not free:
        raise Refusal("not_agreed", Phrase("{name} has not yet agreed to pay."), name=sheet.name)
    record.open = False
    never_blind(play)
    public: QuestionValues = {"step": "answered", "question": record.number, "answer": text}
    if task and task.kind == TASKS.id:
        public["threshold"], public["task_name"] = TASKS.read(task).threshold, TASKS.read(task).name
        _tell_threshold(play, task, sheet, openly=(play.audience or asked.audience) != PRIVATE)
    own: Price = {"paid": None if free else pay_point(sheet, "intellectual", asked.pay)}
    if asked.audience == PRIVATE:  # the GM may make the answer public, but not the question
        own["asked"] = asked.text
    else:
        public["asked"] = asked.text
    return STEP.report(public, {sheet.number: own}, sheet=sheet, audience=asked.audience)


def _tell_threshold(play: Play, task: Record, sheet: Sheet, *, openly: bool) -> None:
    """If the marine has since gone to a closed group, the task's own group does not hear the answer."""
    if openly and (sheet.group == task.group or not play.groups_are_closed):
        TASKS.update(task, hidden=False)
    else:
        TASKS.update(task, told=tuple(sorted({*TASKS.read(task).told, sheet.number})))


@STEP.card
def question_card(values: QuestionValues, game: Game) -> Card:
    titles = {
        "asked": _("Asks the GM"),
        "priced": _("The answer would cost an Intellectual point"),
        "agreed": _("Will pay for the answer"),
        "withdrawn": _("Takes the question back"),
        "declined": _("The GM declines to answer"),
        "answered": _("The GM answers"),
    }
    written = Card(titles[values["step"]])
    written.add(values.get("asked", ""))
    if values.get("answer"):
        written.add(f"— {values['answer']}")
    if "threshold" in values:
        written.add(f"— {values['task_name']}: {_('Threshold').lower()} {values['threshold']}")
    if "paid" in values:
        written.add(paid_line(values["paid"]) if values["paid"] else _("Free"))
    return written
