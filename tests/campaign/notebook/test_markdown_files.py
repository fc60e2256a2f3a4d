"""Pages go in and out as Markdown files, and travel in packs."""

import io
import zipfile

import pytest

from campaign.packs.importing import import_contents, preview
from campaign.packs.reading import Reader
from rules.refusal import Refusal
from sheets.words import explain
from tests import dom
from tests.cast import new_gm
from tests.drawings import drawing


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def bring(gm, name, data):
    reader = Reader(gm.seat)
    reader.files([(name, data)])
    lines = preview(gm.seat, reader.contents)
    import_contents(gm.seat, reader.contents)
    return {line.name: line.state for line in lines}


def pages(person):
    return {one["title"]: (one["text"], one["tags"], one["shared"]) for one in person.notes()}


VAULT = {
    "Vault/Люди/Герцог.md": "\ufeff---\r\ntags: [person, Noble]\r\nage: 61\r\n---\r\nIn [[Places/Keep|a keep]].",
    "Vault/Places/Keep.md": "![[map.png|200]] ![[lost.png]] ![[Герцог]]",
    "Vault/Empty.md": "",
    "Vault/files/map.png": drawing(),
    "Vault/Board.canvas": "{}",
    "Vault/.obsidian/app.json": "{}",
}


@pytest.mark.parametrize("game", ["tarawa", "own"])
def test_an_obsidian_folder_comes_in_once_and_goes_out_again(db, game):
    gm, other = new_gm(game), new_gm(game)
    left_out = " ".join(name for name, state in bring(gm, "vault.zip", zipped(VAULT)).items() if state == "left-out")
    assert [word in left_out for word in ("lost.png", "Board.canvas", "app.json")] == [True, True, False]
    assert pages(gm) == {
        "Герцог": ("- age: 61\n\nIn [[Keep|a keep]].", ["person", "noble"], False),
        "Keep": ("![](picture:1) lost.png [[Герцог]]", [], False),
        "Empty": ("", [], False),
    }
    assert dom.texts(gm.page(f"notebook?page={gm.notes()[0]['id']}"), "#backlinks a") == ["Keep"]
    assert set(bring(gm, "vault.zip", zipped(VAULT)).values()) == {"same", "left-out"}
    gm.do("note.write", title="Who? Me/you", text="---\nA rule.", shared=True)
    bring(other, "out.zip", gm.client.get(f"{gm.base}notebook.zip").getvalue())
    assert pages(other) == pages(gm) and other.can_fetch(1)


def test_a_later_file_replaces_the_gms_page_and_never_shares_it(gm, ann):
    gm.do("note.write", title="Duke", text="Old"), ann.do("note.write", title="Keep", text="Mine")
    assert bring(gm, "duke.md", b"---\nshared: true\n---\nNew") == {"duke": "changed"}
    assert bring(gm, "Keep.md", b"The GM's") == {"Keep": "new"}
    assert (pages(gm)["Duke"], pages(ann)) == (("New", [], False), {"Keep": ("Mine", [], False)})


def test_a_pack_has_only_the_gms_pages(gm, ann):
    gm.do("note.write", title="Town", text="Big", tags=["place"], shared=True)
    ann.do("note.write", title="Journal", text="x", shared=True)
    bring(other := new_gm(), "pack.json", gm.api("pack").content)
    assert pages(other) == {"Town": ("Big", ["place"], True)}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("Long.md", b"x" * 50_001, "Long.md"),
        ("a.zip", zipped({"a.txt": "x"}), "no Markdown"),
        ("a.zip", b"PK\3\4", "damaged"),
    ],
    ids=["long", "no pages", "cut off"],
)
def test_a_bad_file_is_refused_with_its_cause(gm, name, data, cause):
    with pytest.raises(Refusal) as refused:
        bring(gm, name, data)
    assert cause in explain(refused.value)


def test_a_private_file_never_replaces_a_shared_page(gm, ann):
    gm.do("note.write", title="Duke", text="A kind man.", shared=True)
    for _twice in range(2):
        bring(gm, "Duke.md", b"zebra")
    assert ([one["text"] for one in ann.notes()], len(gm.notes())) == (["A kind man."], 2)


def test_an_imported_link_follows_a_renamed_character(gm, ann):
    bring(gm, "Index.md", b'---\nk: "\\U99999999"\n---\n[[Ann]]')
    gm.do("sheet.set", sheet=ann.sheet, name="Anna")
    assert gm.notes()[0]["text"].endswith("[[Anna]]")


def test_an_obsidian_comment_stays_with_the_gm(gm, ann):
    bring(gm, "Town.md", b"---\nshared: true\n---\nDry. %%zebra%% Hot.")
    assert ann.notes()[0]["text"] == "Dry.\n\nHot." and "zebra" in gm.notes()[0]["text"]
