"""In tests, a variable or an attribute that one of Shirma's templates does not have is an error.

Django draws nothing in its place and logs it, so this listens to that log. A template may still ask whether a name or
a key is there, with `if`, `default` or `yesno`: that is how it takes an optional value, and how a view without its
secrets is drawn. A missing attribute of an object is an error even there.
"""

import logging
import sys
from collections.abc import Mapping

import pytest
from django.conf import settings
from django.template import Context, Engine, VariableDoesNotExist
from django.template.base import FilterExpression, Node
from django.template.defaultfilters import default, yesno
from django.template.defaulttags import FirstOfNode, IfNode

OURS = str(settings.TEMPLATES[0]["DIRS"][0])


def report(node, problem):
    # This exception is no `Exception`, so neither `if` nor a view can swallow it.
    pytest.fail(f"{node.origin.template_name} has no {problem}")


def nearest(method):
    """The result is the object on which the innermost call of that method runs."""
    frame = sys._getframe()
    while frame and frame.f_code is not method.__code__:
        frame = frame.f_back
    return frame and frame.f_locals["self"]


def is_ours(node):
    return node is not None and node.origin.name.startswith(OURS)


def check_and_drop(record):
    error, node = record.exc_info[1] if record.exc_info else None, nearest(Node.render_annotated)
    if isinstance(error, VariableDoesNotExist) and is_ours(node):
        name, holder = error.params
        expression = nearest(FilterExpression.resolve)
        has_fallback = any(function in (default, yesno) for function, _arguments in expression.filters)
        asks = isinstance(node, IfNode | FirstOfNode) or has_fallback
        if not (asks and (holder is None or isinstance(holder, Context | Mapping))):
            report(node, f"“{name}” for {expression.token}")
    return False


class MissingInATranslation(str):
    """`blocktranslate` logs nothing. It puts the missing name into the engine's `string_if_invalid`."""

    def __contains__(self, part):
        return part == "%s"

    def __mod__(self, name):
        if is_ours(node := nearest(Node.render_annotated)):
            report(node, f"“{name}”")
        return ""


def install():
    logger = logging.getLogger("django.template")
    logger.setLevel(logging.DEBUG)
    logger.addFilter(check_and_drop)
    Engine.get_default().string_if_invalid = MissingInATranslation()
