"""Whatever a release let a program import still imports from the same place, and takes the same arguments."""

import inspect
import subprocess
import sys
from configparser import ConfigParser
from importlib import import_module
from pathlib import Path

import pytest

from campaign.core.state import TableState
from campaign.panels.open_page import OpenPage
from rules.moved_names import MOVED

RELEASED = ConfigParser(allow_no_value=True, strict=False)
RELEASED.optionxform = str
RELEASED.read(sorted(Path(__file__).parent.glob("names-*.txt")))


@pytest.mark.parametrize("module_name", RELEASED.sections())
def test_every_released_name_imports_and_keeps_its_arguments(module_name):
    module = import_module(module_name)
    for line in RELEASED[module_name]:
        dotted, is_function, arguments = line.partition("(")
        found = module
        for name in dotted.split("."):
            found = getattr(found, name)
        if is_function:
            released = [name for name in arguments.rstrip(")").split(",") if name]
            now = [name for name in inspect.signature(found).parameters if name not in ("self", "cls")]
            if "screen" in released:
                assert found.__code__.co_qualname.startswith("takes_screen_too"), line
                now[now.index("page")] = "screen"
            assert [name for name in now if name in released] == released, line


def test_an_old_name_is_the_new_object_and_a_wrong_one_is_still_an_error():
    from campaign.live.screen import Screen

    from campaign.road import made
    from campaign.road.actions.move_card import RolledMove

    assert (Screen, made.Made) == (OpenPage, RolledMove)
    with pytest.raises(ImportError):
        from campaign.road.made import Unmade  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import campaign.road.unmade  # noqa: F401


def test_a_star_import_brings_the_old_names():
    names = {}
    exec("from campaign.live.panels import *", names)
    assert {"Page", "Panel", "Rows", "printed"} <= names.keys()


def test_a_page_may_still_be_passed_as_screen(gm):
    from campaign.live.layout import panels_of

    state = TableState(gm.seat.table)
    page = OpenPage(state, gm.seat, state.viewer(gm.seat))
    bar = next(panel for panel in panels_of(screen=page) if panel.name == "bar")
    assert bar.draw(screen=page) == bar.draw(page)


def test_an_old_path_works_as_a_programs_first_import():
    script = "from campaign.markup import Heading, render; print(render([Heading('Turn 1')], 'markdown'))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "### Turn 1\n"


def test_the_table_lists_only_what_was_released():
    assert MOVED.keys() <= set(RELEASED.sections())
