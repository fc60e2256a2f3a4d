import io
import json
import random
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageChops, PngImagePlugin

from campaign.files.exports import export_table
from campaign.files.table_import import import_table
from campaign.models import Entry, Seat
from campaign.pictures import decoding, store
from rules.refusal import Refusal
from tests import dom
from tests.cast import Person, new_gm
from tests.drawings import drawing, opened

MARKER = b"zebra-marker"
HEIC = Path(__file__).with_name("halves.heic")  # `drawing()`, saved by libheif


def is_red(pixel):
    return pixel[0] > 200 and pixel[2] < 60


@pytest.mark.parametrize(
    "data",
    [
        *(drawing(kind) for kind in ("JPEG", "PNG", "WEBP", "GIF")),
        *(drawing("PNG", mode=mode) for mode in ("P", "RGBA")),
        drawing("JPEG", mode="CMYK"),
        HEIC.read_bytes(),
    ],
    ids=["jpeg", "png", "webp", "gif", "palette", "alpha", "cmyk", "heic"],
)
def test_each_kind_is_taken(ann, data):
    answer = ann.api(f"pictures/{ann.upload(data)}")
    image = opened(answer.content).convert("RGB")
    assert (answer["Content-Type"], image.size, is_red(image.getpixel((5, 5)))) == ("image/webp", (60, 40), True)


def test_sixteen_bit_grey_is_not_washed_out(ann):
    Image.new("I;16", (8, 8), 0x8000).save(file := io.BytesIO(), "PNG")
    assert abs(opened(ann.api(f"pictures/{ann.upload(file.getvalue())}").content).getpixel((4, 4))[0] - 128) < 4


def test_a_sideways_photo_comes_out_upright_with_no_location(ann):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, MARKER.decode()
    exif.get_ifd(0x8825).update({1: "N", 2: (1.0, 21.0, 0.0)})
    picture = ann.upload(drawing("JPEG", (8000, 4000), exif=exif, xmp=MARKER, comment=MARKER))
    for query, size in (("", (1960, 3919)), ("?small", (320, 640))):
        data = ann.api(f"pictures/{picture}{query}").content
        image = opened(data)
        assert (image.size, is_red(image.getpixel((size[0] - 5, 5)))) == (size, True)
        assert (MARKER in data, dict(image.getexif())) == (False, {})


def png_that_claims(width, height):
    real, header = drawing(), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


def webp_that_claims(width, height):
    real = drawing("WEBP")
    return real[:26] + struct.pack("<HH", width, height) + real[30:]


@pytest.mark.parametrize("packed", [False, True])
def test_a_png_with_long_metadata_is_taken(ann, packed):
    (history := PngImagePlugin.PngInfo()).add_itxt(
        "XML:com.adobe.xmp", "<ancestor/>" * (2_000_000 if packed else 200_000), zip=packed
    )
    assert opened(ann.api(f"pictures/{ann.upload(drawing(pnginfo=history))}").content).size == (60, 40)


@pytest.mark.parametrize(
    ("size", "kept"), [((1080, 6000), (1080, 6000)), ((1080, 12_000), (831, 9238)), ((300, 20_000), (246, 16_383))]
)
def test_a_tall_screenshot_stays_wide(ann, size, kept):
    assert opened(ann.api(f"pictures/{ann.upload(drawing(size=size))}").content).size == kept


def test_shrinking_in_strips_leaves_no_seams(monkeypatch):
    monkeypatch.setattr(decoding, "STRIP_PIXELS", 3000)
    noise = Image.frombytes("RGB", (301, 203), random.Random(1).randbytes(301 * 203 * 3))
    difference = ImageChops.difference(decoding._shrunk(noise, (113, 76)), noise.resize((113, 76)))
    assert max(most for _least, most in difference.getextrema()) <= 2


def test_a_player_has_a_share_of_the_room_and_the_gm_has_all_of_it(gm, ann, bob, monkeypatch):
    ann.upload()
    monkeypatch.setattr(store, "SEAT_MEGABYTES", 1.5 * store.bytes_used(gm.seat.table) / 2**20)
    assert "A player keeps" in ann.send_picture(drawing()).json()["error"]["message"]
    assert [bob.upload(), gm.upload(), gm.upload()] == [2, 3, 4]


def test_a_picture_that_is_shown_again_and_again_is_in_the_download_twice_at_most(gm, ann):
    shown = f"![](picture:{ann.upload()})"
    assert "50 pictures at most" in ann.refused("story.post", text=shown * 3500)
    seq = ann.do("story.post", text=shown)["seq"]
    # An earlier release has let such a post in.
    Entry.objects.filter(seq=seq).update(public={"by": "Ann", "text": shown * 3500})
    book = gm.story("html")
    assert (book.count("data:image"), len(dom.select(book, "img"))) == (2, 3500)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("make", "status", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>', 422, "SVG"),
        (lambda: drawing("TIFF"), 422, "not a JPEG"),
        (lambda: b"", 422, "empty"),
        (lambda: drawing("JPEG", (600, 400))[:-900], 422, "damaged"),
        (lambda: drawing("WEBP", (600, 400))[:-200], 422, "damaged"),
        (lambda: HEIC.read_bytes()[:-40], 422, "damaged"),
        (lambda: png_that_claims(8000, 7501), 413, "60 megapixels"),
        (lambda: png_that_claims(90_000, 90_000), 413, "60 megapixels"),
        (lambda: png_that_claims(1, 70_000), 413, "a side of more than"),
        (lambda: webp_that_claims(7700, 7700), 413, "(WebP) may have 16 megapixels"),
        (lambda: drawing() + bytes(25 * 2**20), 413, "25 MB"),
    ],
)
def test_refusals(ann, make, status, cause):
    answer = ann.send_picture(make())
    assert (answer.status_code, cause in answer.json()["error"]["message"]) == (status, True), answer.json()


def test_a_full_table_and_freeing_room(gm, ann, monkeypatch):
    first = ann.upload()
    ann.do("story.post", text=f"![](picture:{first})")
    monkeypatch.setattr(store, "TABLE_MEGABYTES", 1.5 * store.bytes_used(gm.seat.table) / 2**20)
    assert "can free some" in ann.send_picture(drawing()).json()["error"]["message"]
    assert dom.values(gm.page("album"), "[name='pictures[]']", "value") == [str(first)]
    gm.do("picture.remove", pictures=[first])
    assert (ann.upload() > first, ann.api(f"pictures/{first}").status_code) == (True, 404)
    assert ann.client.get(f"{ann.base}pictures/{first}").url.endswith("deleted.svg")
    assert dom.texts(gm.page("album"), ".warned") == ["Shown nowhere"]
    assert "data:image" not in gm.story("html")


def test_a_picture_is_seen_with_what_shows_it(gm, ann, bob):
    picture = ann.upload()
    assert [one.can_fetch(picture) for one in (gm, ann, bob)] == [True, True, False]
    assert not new_gm().can_fetch(picture)
    seq = ann.do("story.post", text=f"![](picture:{picture})")["seq"]
    assert bob.can_fetch(picture)
    edit = ann.do("story.edit", entry=seq, text="Wrong photo")["seq"]
    assert not bob.can_fetch(picture)
    gm.do("log.undo", entry=edit)
    assert bob.can_fetch(picture)
    gm.do("log.undo", entry=seq)
    assert not bob.can_fetch(picture)


@pytest.mark.parametrize("unseen", [1, 2], ids=["the GM's", "not yet uploaded"])
def test_nobody_shows_a_picture_that_he_cannot_fetch(gm, ann, unseen):
    gm.do("handout.add", title="Map", picture=gm.upload())
    gm.do("tarawa.turn.open")
    text, cause = f"![](picture:{unseen})", f"There is no picture {unseen} at this table."
    own = ann.do("story.post", text="Mine")["seq"]
    for action, arguments in (
        ("story.post", {"text": text}),
        ("story.edit", {"entry": own, "text": text}),
        ("tarawa.turn.post", {"post": text}),
        *(("sheet.set", one) for one in ({"portrait": unseen}, {"bio": text}, {"notes": text})),
    ):
        assert ann.refused(action, **arguments) == cause
    ann.do("log.say", text=text)
    ann.do("tarawa.turn.post", link=f"https://x.org/{text}")
    gm.upload()
    assert not ann.can_fetch(unseen)


def test_a_hidden_sheets_portrait_is_hidden(db):
    gm = new_gm("road")
    ann, face = gm.add_player("Ann"), gm.upload()
    enemy = gm.do("road.enemy.add", name="Sniper", shown="hidden")["sheets"][0]
    gm.do("sheet.set", sheet=enemy, portrait=face, bio=MARKER.decode())
    assert (ann.can_fetch(face), MARKER.decode() in ann.everything_seen()) == (False, False)
    assert ann.client.get(f"{ann.base}chronicle/people?sheet={enemy}").status_code == 404


def test_a_handout_is_the_gms_until_it_is_shown(gm, ann, bob):
    screen = Person(Seat.objects.get(token=gm.do("seat.add_screen")["token"]))
    picture, text = gm.upload(), MARKER.decode()
    handout = gm.do("handout.add", title="Orders", text=text, picture=picture)["handout"]

    def have_it():
        return [one.can_fetch(picture) for one in (ann, bob, screen)]

    assert (have_it(), text in ann.everything_seen()) == ([False, False, False], False)
    assert "at least one" in gm.refused("handout.show", handout=handout, to=[])
    gm.do("handout.show", handout=handout, to=[ann.sheet])
    assert (have_it(), text in bob.everything_seen() + screen.page()) == ([True, False, False], False)
    flank = gm.do("group.split", name="Flank", sheets=[bob.sheet])["group"]
    gm.do("handout.show", handout=handout, group=flank)
    assert have_it() == [True, True, False]
    shown = gm.do("handout.show", handout=handout)["seq"]
    assert (have_it(), text in screen.update(shown - 1)["panels"]["handout"]) == ([True, True, True], True)
    gm.do("handout.add", handout=handout, text="Not yet for them")
    assert "Not yet" not in screen.page() + ann.everything_seen()
    gm.do("handout.hide")
    assert not dom.text(dom.only(screen.page(), "#handout"))


def test_a_closed_groups_scene_picture_stays_with_it(gm, ann, bob):
    gm.do("table.set", open_groups=False)
    gm.do("scene.start", title="Beach")
    flank = gm.do("group.split", name="Flank", sheets=[bob.sheet])["group"]
    gm.do("scene.picture", group=flank, picture=(picture := gm.upload()))
    assert (bob.state()["scene"]["picture"], bob.can_fetch(picture), ann.can_fetch(picture)) == (picture, True, False)


def exported(gm):
    export_table(gm.seat.table_id, file := io.BytesIO())
    return file.getvalue()


def test_a_tables_file_carries_pictures_and_edits(gm, ann, bob):
    freed, face, hidden = ann.upload(), ann.upload(drawing("JPEG")), gm.upload()
    gm.do("picture.remove", pictures=[freed])
    ann.do("sheet.set", portrait=face, bio="From Ohio.")
    edit = ann.do("story.edit", entry=ann.do("story.post", text="First")["seq"], text=f"![](picture:{face})")["seq"]
    copy = Person(import_table(exported(gm)))
    other_bob = Person(Seat.objects.get(table=copy.seat.table, number=bob.seat.number))
    assert copy.api(f"pictures/{face}").content == gm.api(f"pictures/{face}").content
    assert (other_bob.story(), other_bob.can_fetch(face), other_bob.can_fetch(hidden)) == (bob.story(), True, False)
    assert copy.upload() == hidden + 1
    copy.do("log.undo", entry=edit)
    assert "First" in other_bob.story()


def test_a_file_with_a_false_picture_is_refused(gm):
    gm.upload()
    file = json.loads(exported(gm))
    file["pictures"][0]["image"] = "PHN2Zy8+"
    with pytest.raises(Refusal, match="pictures 1"):
        import_table(json.dumps(file).encode())


def test_a_characters_file_carries_the_portrait_and_no_other_tables_ids(gm, ann):
    ann.do("sheet.set", portrait=ann.upload(), bio=f"Me ![at home](picture:{ann.upload()})")
    other = new_gm()
    cy, secrets = other.add_player("Cy"), [other.upload(), other.upload()]
    other.do("sheet.import", file=ann.page(f"character/{ann.sheet}"))
    came = cy.state()["sheets"][-1]
    assert (came["bio"], cy.can_fetch(came["portrait"])) == ("Me at home", True)
    assert not any(map(cy.can_fetch, secrets))


def test_a_mistyped_tag_does_not_spoil_a_photo(ann):
    tags = struct.pack(">HHIHH", 0x0112, 3, 1, 6, 0) + struct.pack(">HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0MM\0*" + struct.pack(">IH", 8, 2) + tags + bytes(4)
    assert opened(ann.api(f"pictures/{ann.upload(drawing('JPEG', exif=exif))}").content).size == (40, 60)
    assert ann.upload(drawing("WEBP", exif=b"Exif\0\0nonsense"))
