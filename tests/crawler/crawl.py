"""The crawler opens whatever a page leads to, and presses each of its controls. Every press is rolled back."""

import copy
import re
from collections import defaultdict
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

from django.db import transaction

from tests import dom
from tests.crawler import forms

# Scripts fetch the second and the third, so no attribute leads to them.
FIRST_PAGES = ("", "?tab=story&view=story", "log?view=talk")
THE_SAME_IN_EVERY_STATE = (
    r"log|days|chronicle$|character|print|settings|album|notices|link|my-link|invite|pictures|session"
)
GAMES_SHAPE = ("roll.ask", "scene.play")  # What these shared actions do differs from game to game.
DEEPEST = 3  # presses, one after another


class Control(NamedTuple):
    """A button, a form, or a form with one of its buttons."""

    form: object
    button: object

    @property
    def elements(self):
        return [element for element in self if element is not None]

    @property
    def options(self):
        return {name: value for element in self.elements for name, value in element.attrib.items()}

    @property
    def site(self):
        return self.options["data-site"]

    @property
    def name(self):
        label = "" if self.button is None else self.button.get("aria-label") or dom.text(self.button)
        return f"“{label[:40]}” at {self.site}"

    @property
    def pairs(self):
        return forms.with_fixed_arguments([] if self.form is None else forms.read(*self), *self)

    def copy(self):
        if self.form is None:
            return self
        form = copy.deepcopy(self.form)
        buttons = dict(zip(self.form.iter("button"), form.iter("button"), strict=True))
        return Control(form, buttons.get(self.button, self.button))


def controls_in(tree):
    for form in tree.xpath(".//form[@data-do]"):
        outside = tree.xpath(".//button[@form=$id]", id=form.get("id", ""))
        buttons = [button for button in (*form.iter("button"), *outside) if forms.is_submit(button)]
        yield from (Control(form, button) for button in ([None] if "data-at-once" in form.attrib else buttons))
    for button in tree.xpath(".//button[@data-do]"):
        if not (forms.is_submit(button) and (button.get("form") or button.xpath("ancestor::form"))):
            yield Control(None, button)


def addresses_in(tree):
    for element in tree.xpath(".//*[@hx-get and not(@data-previewed)]"):
        if not forms.is_disabled(element):
            address, words = element.get("hx-get"), element.tag == "input" and f"{element.get('name')}=a"
            yield f"{address}{'&' if '?' in address else '?'}{words}" if words else address, True
    yield from ((f"?sheet={number}", False) for number in tree.xpath(".//@data-focus") if number)
    yield from (
        (link, False) for link in tree.xpath(".//a/@href | .//img/@src") if not re.match(r"#|\w+:|/static/", link)
    )


def without_numbers(text):
    return re.sub(r"\d+", "0", text)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Crawl:
    """One crawl covers one game. Its `problems` are by what went wrong, each with the first place where it did.

    What all games share is tried once in a game, and in every state with every choice only if the crawl is `thorough`.
    """

    def __init__(self, game, *, thorough):
        self.game, self.thorough = game, thorough
        self.problems = {}
        self.refusals = defaultdict(dict)  # by the role, the action and the refusal's code
        self.pressed = set()  # the sites in templates whose control has worked
        self.seen = set()

    def is_new(self, *what):
        before = len(self.seen)
        self.seen.add(what)
        return len(self.seen) > before

    def table(self, state, people):
        self.state, self.people = state, people
        for person in people:
            for address in FIRST_PAGES:
                self.open(person, address, depth=0)

    def where(self, person):
        return f"{self.state}, as {person.seat.name}"

    def check(self, person, answer, what):
        if answer.status_code == 404 or answer.status_code >= 500:
            cause = repr(answer.exc_info[1])[:80] if answer.exc_info else ""
            self.problems.setdefault(
                f"{without_numbers(what)} answers {answer.status_code} {cause}", self.where(person)
            )
        return answer

    def get(self, person, address, *, as_fragment=True):
        headers = {"hx-request": "true"} if as_fragment else {}
        return self.check(person, person.client.get(urljoin(person.base, address), headers=headers), address)

    def open(self, person, address, depth, *, as_fragment=False):
        """A seat's own pages are opened in every state. Any other, and any that follows a press, is opened once."""
        path = urljoin(person.base, address).partition("#")[0]
        if re.match(r"catalog|propose|pack|notebook", address) and not self.is_worth_opening(person, address):
            return
        is_own = path.startswith(person.base) and not re.match(r"as/|rules|dice|log\.|chronicle\.|export", address)
        is_first = self.is_new(person.seat.role, without_numbers(path))
        is_due = is_own and not depth and (self.thorough or not re.match(THE_SAME_IN_EVERY_STATE, address))
        if not (is_first or is_due) or not self.is_new(self.state, path):
            return
        answer = self.get(person, path, as_fragment=as_fragment)
        if is_own and answer.status_code == 200 and answer["Content-Type"].startswith("text/html"):
            self.explore(person, dom.parse(answer.text), depth, path)

    def is_worth_opening(self, person, address):
        """The catalog and the notebook are opened where they have something. One row of a list stands for the rest."""
        return self.state == "prepared" and self.is_new(person.seat.role, re.sub(r"(row|copy)=[^&]*", r"\1", address))

    def explore(self, person, tree, depth, path):
        for control in controls_in(tree):
            if any(map(forms.is_disabled, control.elements)):
                continue
            is_due = not depth or (control.site, control.options["data-do"]) not in self.pressed
            if is_due and self.is_worth_pressing(person, control):
                self.try_out(person, control, depth)
        for form in tree.xpath(".//form[@method='post']"):
            self.submit_plain_form(person, form, path)
        for address, as_fragment in addresses_in(tree):
            self.open(person, address, depth, as_fragment=as_fragment)

    def is_worth_pressing(self, person, control):
        """Each control of a list is pressed once in a game. In other states, two of the list stand for the rest."""
        pairs = control.pairs
        if not self.is_new(self.state, person.seat.number, control.name, str(pairs)):
            return False
        its_list = (self.state, person.seat.number, control.site, control.options["data-do"], dict(pairs).get("sheet"))
        is_among_two = self.is_tried_fully(control) and (self.is_new(*its_list, 1) or self.is_new(*its_list, 2))
        return self.is_new(person.seat.role, without_numbers(f"{control.name} {pairs}")) or is_among_two

    def is_tried_fully(self, control):
        return self.thorough or control.site.startswith(f"{self.game}/") or control.options["data-do"] in GAMES_SHAPE

    def submit_plain_form(self, person, form, path):
        address = urljoin(path, form.get("action", ""))
        forms.fill_in(form, everything=True)
        for button in filter(forms.is_submit, form.iter("button")):
            if self.is_new(person.seat.role, without_numbers(address), dom.text(button)):
                cookies = copy.deepcopy(person.client.cookies)
                with rolled_back():
                    self.check(person, self.post(person, address, forms.read(form, button)), address)
                person.client.cookies = cookies

    def post(self, person, address, pairs):
        kind, headers = "application/x-www-form-urlencoded", {"accept": "application/json"}
        return person.client.post(urljoin(person.base, address), urlencode(pairs), kind, headers=headers)

    def try_out(self, person, control, depth):
        """A control is at fault if it is refused whatever is entered. Each of its choices is tried once in a game."""
        ways = [control.copy()] if control.form is None else [control.copy(), control.copy()]
        for filled, everything in zip(ways if control.form is not None else (), (False, True), strict=False):
            forms.fill_in(filled.form, everything=everything)
        refusal = self.press_until_it_works(person, ways, depth)
        for place, name, value in forms.choices_in(control.form) if control.form is not None else ():
            is_new = self.is_new(person.seat.role, control.site, name, without_numbers(value))
            if (is_new and self.is_tried_fully(control)) or refusal:
                chosen = [way.copy() for way in ways]
                for way in chosen:
                    forms.enter(way.form.xpath(forms.FIELDS)[place], value)
                refusal = self.press_until_it_works(person, chosen, depth, is_a_choice=True) and refusal
        if refusal:
            found = self.refusals[person.seat.role, control.options["data-do"], refusal["code"]]
            found.setdefault(f"{control.name}: {refusal['message']}", self.where(person))

    def press_until_it_works(self, person, ways, depth, **options):
        for way in ways:
            if not (refusal := self.press(person, way, depth, **options)):
                break
        return refusal

    def press(self, person, control, depth, *, is_a_choice=False):
        """The refusal is returned, if there was one."""
        if control.form is not None and not self.is_still_enabled_after_previews(person, control):
            return None
        action, pairs = control.options["data-do"], control.pairs
        if "data-rehearse" in control.options:
            shown = self.get(person, f"preview/{action}?{urlencode(pairs)}").text
            if not dict(pairs).get("promise"):
                pairs += [("promise", promise) for promise in dom.values(shown, "[name=promise]", "value")]
        with rolled_back():
            cookies = copy.deepcopy(person.client.cookies) if action == "seat.revoke" else person.client.cookies
            answer = self.check(person, self.post(person, f"do/{action}", pairs), control.name).json()
            person.client.cookies = cookies
            if "error" in answer:
                return answer["error"]
            is_first = (control.site, action) not in self.pressed
            self.pressed.add((control.site, action))
            if depth < DEEPEST and (is_first or (is_a_choice and action == "roll.ask")):
                self.follow(answer["seq"], depth + 1)
        return None

    def is_still_enabled_after_previews(self, person, control):
        for part in (
            control.form.xpath(".//*[@data-previewed][@hx-get]") if control.form.xpath(".//@data-dirty") else ()
        ):
            left_out = part.get("hx-params", "").removeprefix("not ").split(",")
            address, pairs = part.get("hx-get"), [pair for pair in forms.read(control.form) if pair[0] not in left_out]
            fresh = dom.parse(self.get(person, f"{address}{'&' if '?' in address else '?'}{urlencode(pairs)}").text)
            was_inside = control.button is not None and part in control.button.iterancestors()
            part[:] = fresh
            if was_inside:
                same = part.xpath(
                    ".//button[@id=$id or @value=$value]",
                    id=control.button.get("id", "-"),
                    value=control.button.get("value", "-"),
                )
                same = same or [button for button in part.iter("button") if forms.is_submit(button)]
                if not same or forms.is_disabled(same[0]):
                    return False
                control.button.attrib.update(same[0].attrib)
        return True

    def follow(self, seq, depth):
        """What a press has brought onto each person's page is explored too."""
        state, self.state = self.state, f"{self.state} > {len(self.seen)}"
        for person in self.people:
            answer = self.get(person, f"update?after={seq - 1}")
            update = answer.json() if answer.status_code == 200 else {}
            parts = [*update.get("cards", ()), *update.get("panels", {}).values()]
            self.explore(person, dom.parse("".join(parts)), depth, person.base)
        self.state = state
