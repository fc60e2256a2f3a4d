import ast
import re
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.utils.translation import to_locale

from campaign.core.dialects import with_terms
from campaign.core.games import GAMES
from campaign.engine.demo import add_demo_tables, demo_seats
from campaign.project.serving.greeting import greeting
from tests import dom
from tests.cast import Person, browser, new_gm

FOLDER = Path(settings.LOCALE_PATHS[0], "ru", "LC_MESSAGES")
# Tarawa's players keep these in English, as its rulebook does.
GAMES_OWN = (
    "Combat Physics Grit Intellectual Intel Leadership Lead Luck Com Phy Int Lea combat "
    "Condition Cond Morale Stress Shock Fatigue"
)
NAMES = (
    "Shirma Fallout PnP BAR Catalog editors English BBCode Markdown TXT CSV XLSX JSON HTML Esc Shift "
    "private note dungeonmaster phpBB Safari iOS Chrome Firefox"
)
SPOKEN = ("aria-label", "title", "placeholder", "data-confirm")


def english_in(page):
    tree = dom.parse(page)
    for unread in dom.select(tree, "script, textarea"):
        unread.text = ""
    spoken = [value for name, value in dom.attributes(tree) if name.endswith(SPOKEN)]
    text = " ".join([*tree.itertext(), *spoken])
    return set(re.findall(r"[A-Za-z]{3,}", text)) - set(f"{GAMES_OWN} {NAMES}".split())


def test_the_translation_is_whole_and_compiled():
    source = polib.pofile(FOLDER / "django.po")
    assert [entry.msgid for entry in source if not entry.translated()] == []
    texts = lambda catalog: {(e.msgctxt, e.msgid): (e.msgstr, dict(e.msgstr_plural)) for e in catalog}  # noqa: E731
    assert texts(polib.mofile(str(FOLDER / "django.mo"))) == texts(source)


def test_every_phrase_in_the_code_is_in_the_translation():
    """The collector misses a phrase that stands inside an f-string."""
    known, root = {entry.msgid for entry in polib.pofile(FOLDER / "django.po")}, FOLDER.parents[2]
    sources = (path.read_text() for folder in ("campaign", "rules", "sheets") for path in (root / folder).rglob("*.py"))
    calls = (node for text in sources for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    phrases = {
        call.args[0].value
        for call in calls
        if getattr(call.func, "id", "") in ("_", "gettext", "gettext_lazy", "Phrase")
        and isinstance(call.args[0], ast.Constant)
    }
    assert len(phrases) > 1000 and phrases - known == set()


def test_translations_keep_their_placeholders():
    blanks = lambda text: set(re.findall(r"\{[^}]*\}|%\(\w+\)s", text))  # noqa: E731
    for entry in polib.pofile(FOLDER / "django.po"):
        for translation in entry.msgstr_plural.values() or [entry.msgstr]:
            assert blanks(translation) == blanks(entry.msgid_plural or entry.msgid), entry.msgid


def test_two_players_read_one_log_each_in_their_own_language(ann, bob):
    ann.client.post("/language", {"language": "ru"})
    bob.do("tarawa.roll", attribute="grit", stake="high", dice=[60])
    assert "Grit · Высокая ставка 60+" in ann.page("log?before=99")
    assert "Grit · High stake 60+" in bob.page("log?before=99")


def test_a_russian_host_gets_russian_demo_tables_with_no_english_on_any_page(db, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru_RU:en")
    add_demo_tables()
    for gm, player in (map(Person, seats) for seats in demo_seats()):
        sheets = [f"{page}?sheet={sheet['id']}" for sheet in gm.state()["sheets"] for page in ("", "print")]
        for who, paths in (
            (gm, ["", "settings", "catalog", "rules", *sheets]),
            (player, ["", "rules", "print", "dice"]),
        ):
            for path in paths:
                assert english_in(who.page(path, "ru")) == set(), path


def test_the_admin_is_in_russian(db):
    admin = browser("ru")
    admin.force_login(User.objects.create_superuser("Вера"), "campaign.accounts.backend.AnyCaseBackend")
    kinds = ("move", "skill", "perk", "gear", "enemytemplate", "vehicletemplate")
    for path in ("", "auth/user/", "accounts/invitation/add/", *(f"catalog/{kind}/add/" for kind in kinds)):
        assert english_in(admin.get(f"/admin/{path}").text) == set(), path


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.terms], ids=lambda game: game.id)
def test_each_dialect_is_compiled(game):
    compiled = polib.mofile(str(FOLDER.parent.with_name(to_locale(f"ru-{game.id}")) / "LC_MESSAGES/django.mo"))
    expected = {
        (e.msgctxt, e.msgid): with_terms(e.msgstr, game.terms["ru"]) for e in polib.pofile(FOLDER / "django.po")
    }
    assert {(entry.msgctxt, entry.msgid): entry.msgstr for entry in compiled} == expected


def test_a_template_names_its_enemies_in_each_readers_language(db):
    gm = new_gm("road")
    ann = gm.add_player("Ann")
    first, second = gm.do("road.enemy.add", template="raider", count=2)["sheets"]
    gm.do("road.enemy.add", template="raider", shown="hidden")
    gm.do("road.vehicle.add", template="pickup")
    gm.do("sheet.set", sheet=second, name="Spike")
    ann.do("road.move", move="lets-dance", target=first, comment="Raider 1")
    russian = [entry["text"] for entry in ann.log("ru")]
    assert russian[-4:-2] == ["GM: Выводит на сцену: Налётчик 1, Налётчик 2", "GM: Выводит на сцену: Пикап"]
    assert ("→ Налётчик 1" in russian[-1], russian[-1].endswith("Raider 1")) == (True, True)
    ann.do("road.move", move="lets-dance", target=first, dice=[4, 4])
    assert "Налётчик 1: " in dom.text(dom.select(ann.page(language="ru"), ".card form")[0])
    assert dom.texts(ann.page(language="ru"), "#game-tab .party b") == ["Налётчик 1", "Spike"]
    assert ann.view(first)["name"] == "Raider 1"


def test_the_server_greets_a_russian_host_in_russian(db, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    add_demo_tables()
    told = greeting(demo=True)
    assert all(words in told for words in ("Ширма работает", "за Ведущего:", "за мастера:", "нажмите Ctrl+C"))
