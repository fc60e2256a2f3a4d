"""What a page's question showed is what then happens, or else it is refused and shown again."""

from tests import dom


def rehearse(who, action, query=""):
    shown = who.page(f"preview/{action}?{query}")
    return dom.text(shown), dom.only(shown, "[name=promise]").value


def test_a_confirmation_holds_while_nothing_that_it_showed_has_changed(gm, ann, bob):
    ann.do("sheet.set", stress=6)
    shown, promise = rehearse(ann, "tarawa.suppress")
    bob.do("dice.roll", formula="d6")
    gm.do("note.write", text="A secret")
    assert "Stress 6 → 3" in shown
    assert "Stress 6 → 3" in ann.do("tarawa.suppress", promise=promise)["text"]


def test_it_is_refused_once_that_has_changed_and_the_api_need_not_promise(gm, ann):
    ann.do("sheet.set", stress=6)
    _shown, promise = rehearse(ann, "tarawa.suppress")
    gm.do("sheet.adjust", sheet=ann.sheet, field="stress", by=4)
    assert "has changed" in ann.refused("tarawa.suppress", 409, promise=promise)
    assert "Stress 10 → 5" in ann.do("tarawa.suppress")["text"]


def test_an_undo_takes_no_later_entry_that_it_did_not_list(gm, ann):
    first = ann.do("sheet.adjust", field="shock", by=1)["seq"]
    _shown, promise = rehearse(gm, "log.undo", f"entry={first}&with_later=true")
    ann.do("sheet.adjust", field="shock", by=2)
    gm.refused("log.undo", 409, entry=first, with_later=True, promise=promise)
