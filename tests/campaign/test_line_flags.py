"""A flag that is typed a little wrongly must never make a secret public."""

import pytest

from campaign.web.line.flags import take_flags
from rules.dice.notation import parse
from rules.refusal import Refusal


@pytest.mark.parametrize("line", ["I take the key /p.", "\u200b/p I take the key", "\u200e/p I take the key"])
def test_a_private_flag_is_found(line):
    assert (take_flags(line).audience, take_flags(line).text) == ("private", "I take the key")


def test_only_a_flag_at_the_start_opens_a_message():
    assert (take_flags("go w /o him").audience, take_flags("go w /o him").text) == (None, "go w /o him")
    assert take_flags("/o go").audience == "all"


def test_a_misspelt_command_after_a_backslash_is_refused():
    with pytest.raises(Refusal, match="no command"):
        take_flags("\\whsiper Bob key")


@pytest.mark.parametrize("formula", ["1d6 fire*2", "1d6 огонь x2"])
def test_a_multiplier_is_no_comment(formula):
    with pytest.raises(Refusal):
        parse(formula)


@pytest.mark.parametrize("line", ["3x 1d100", "3x1d6"])
def test_enter_refuses_a_repeat(ann, line):
    assert ann.client.post(f"{ann.base}do/command", {"formula": line, "enter": ""}).status_code == 422
