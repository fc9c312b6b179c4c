"""Whole pictures, in styles that no network was trained on."""

import struct
import zlib

import pytest
from PIL import Image, ImageDraw

from pippish.backgammon import Colour, Position
from pippish.backgammon.draft import EMPTY
from pippish.backgammon.ids.xgid import write_board
from pippish.render import ThemeName, board_png
from pippish.render.board.draft import draft_png
from pippish.vision import PictureError, read_picture
from pippish.vision.networks import WEIGHTS
from tests.other_apps import drawn_by_gnubg, gnubg_designs
from tests.outside import DATA, needs_data, needs_gnubg, table
from tests.pictures import not_a_board, opened, saved

CONTACT = Position.from_xgid("XGID=aB-B-aC-A---dD---d-e----BA:0:0:1:52:0:0:0:0:10")
BEAR_OFF = Position.from_xgid("XGID=-FA-B-A------------a-bag--:0:0:-1:00:0:0:0:0:10")
_ORIENTATION = 0x0112


def sides_in(contents):
    draft = read_picture(contents).draft
    return {draft.white, draft.black}


@pytest.mark.parametrize("position", [CONTACT, BEAR_OFF], ids=["contact", "bear-off"])
@pytest.mark.parametrize(
    ("theme", "home_on_left", "flipped"),
    [("classic", False, False), ("midnight", True, False), ("contrast", True, True)],
)
def test_a_board_is_read_in_each_direction(position, theme, home_on_left, flipped):
    seen = read_picture(board_png(position, theme=theme, home_on_left=home_on_left, flipped=flipped))
    assert seen.draft.checkers(position.colour) == position.roller
    assert seen.draft.checkers(position.colour.other) == position.opponent
    assert (seen.bottom is position.colour, seen.home_on_left) == (not flipped, home_on_left)


def test_the_dice_and_their_thrower_are_suggested():
    seen = read_picture(board_png(CONTACT))
    assert (seen.dice, seen.thrower) == ((5, 2), Colour.WHITE)
    assert read_picture(board_png(BEAR_OFF)).dice is None


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_mirrored_picture_is_put_right_by_its_orientation_tag(kind):
    exif = Image.Exif()
    exif[_ORIENTATION] = 5
    seen = read_picture(
        saved(opened(board_png(BEAR_OFF)).transpose(Image.Transpose.TRANSPOSE), kind, exif=exif)
    )
    assert (seen.draft.black, seen.bottom, seen.home_on_left) == (BEAR_OFF.roller, Colour.BLACK, False)


@pytest.mark.parametrize("tag", [b"Exif\0\0II*\0", b"Exif\0\0nonsense"])
def test_a_damaged_tag_is_ignored(tag):
    assert sides_in(saved(opened(board_png(BEAR_OFF)), "PNG", exif=tag)) == set(BEAR_OFF.sides)


def test_sixteen_bit_grey_is_read():
    grey = opened(board_png(CONTACT)).convert("L").convert("I").point(lambda level: level * 256)
    assert sides_in(saved(grey.convert("I;16"), "PNG")) == set(CONTACT.sides)


@pytest.mark.parametrize("angle", [90, -90])
def test_a_screenshot_on_its_side_is_read(angle):
    assert sides_in(saved(opened(board_png(BEAR_OFF)).rotate(angle, expand=True), "PNG")) == set(
        BEAR_OFF.sides
    )


def test_what_is_transparent_counts_as_white():
    ink = Image.eval(opened(board_png(CONTACT, theme="contrast")).convert("L"), lambda level: 255 - level)
    assert sides_in(saved(Image.merge("LA", [Image.new("L", ink.size), ink]), "PNG")) == set(CONTACT.sides)


@pytest.mark.parametrize("width", [420, 1170])
def test_a_board_is_found_on_a_phones_screen(width):
    screen, board = Image.new("RGB", (1170, 2532), "#313338"), opened(board_png(CONTACT))
    screen.paste(board.resize((width, board.height * width // board.width)), (0, 700))
    assert sides_in(saved(screen, "JPEG", quality=75)) == set(CONTACT.sides)


def test_a_hidden_point_is_not_read_with_confidence():
    picture = opened(board_png(CONTACT))
    picture.paste(picture.crop((222, 104, 292, 440)), (12, 104))  # An empty point covers the midpoint.
    assert not read_picture(saved(picture, "PNG")).is_sure


@pytest.mark.parametrize("kind", ["GIF", "AVIF"])
def test_other_common_formats_are_read(kind):
    assert sides_in(saved(opened(board_png(CONTACT)), kind)) == set(CONTACT.sides)


def test_a_phones_48_megapixel_jpeg_is_read():
    photograph = opened(board_png(CONTACT)).resize((7300, 6730), Image.Resampling.NEAREST)
    assert sides_in(saved(photograph, "JPEG")) == set(CONTACT.sides)


def ornamented(*colours, checkers=EMPTY):
    """Returns a board with a round ornament of each colour on its bar."""
    board = opened(
        draft_png(checkers, theme=ThemeName.CLASSIC, bottom=Colour.WHITE, home_on_left=False, show_pips=False)
    )
    for colour, height in zip(colours, (300, 640), strict=False):
        ImageDraw.Draw(board).circle((467, height), 32, fill=colour, outline="grey", width=3)
    return saved(board, "PNG")


def test_an_ornament_and_one_other_mark_are_no_position():
    with pytest.raises(PictureError, match="no backgammon position"):
        read_picture(ornamented("black", checkers=EMPTY.with_checkers(Colour.WHITE, 6, 1)))


def test_two_lone_checkers_are_read_but_never_with_certainty():
    last_roll = Position.from_xgid("XGID=-----A--------------a-----:0:0:1:00:0:0:0:0:10")
    seen = read_picture(board_png(last_roll))
    assert (sides_in(board_png(last_roll)), seen.is_sure) == (set(last_roll.sides), False)


def huge_png():
    """Returns the header of a picture that has too many pixels."""
    file = bytearray(saved(Image.new("1", (1, 1)), "PNG"))
    file[16:24] = struct.pack(">II", 6000, 5001)
    file[29:33] = struct.pack(">I", zlib.crc32(file[12:29]))
    return bytes(file)


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (not_a_board, "no backgammon board"),
        (
            lambda: saved(Image.effect_mandelbrot((640, 480), (-2, -1, 1, 1), 50), "JPEG"),
            "no backgammon board",
        ),
        (lambda: saved(Image.new("RGB", (1, 1)), "PNG"), "no backgammon board"),
        (lambda: saved(Image.new("RGB", (200_000, 1)), "PNG"), "times as long"),
        (lambda: saved(Image.new("1", (1, 9_000_000)), "PNG"), "times as long"),
        (lambda: saved(Image.new("RGB", (4000, 200)), "PNG"), "no backgammon board"),
        (lambda: ornamented("white", "black"), "no backgammon position"),
        (lambda: saved(opened(board_png(CONTACT)), "AVIF")[:3000], "can't open"),
        (lambda: saved(opened(board_png(CONTACT)).crop((0, 0, 500, 900)), "PNG"), "all 24 points"),
        (
            lambda: draft_png(
                EMPTY, theme=ThemeName.CLASSIC, bottom=Colour.WHITE, home_on_left=False, show_pips=False
            ),
            "no backgammon position",
        ),
        (lambda: board_png(CONTACT)[:3000], "can't open"),
        (lambda: saved(opened(board_png(CONTACT)), "TIFF"), "PNG, JPEG, WebP, GIF and AVIF"),
        (huge_png, "30 megapixels"),
    ],
)
def test_a_picture_with_no_position_is_refused_with_the_reason(make, says):
    with pytest.raises(PictureError, match=says):
        read_picture(make())


def test_the_weights_are_small():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 5_000_000


@needs_gnubg
@pytest.mark.parametrize("position", [CONTACT, BEAR_OFF], ids=["contact", "bear-off"])
def test_gnubgs_board_is_read(position):
    assert sides_in(drawn_by_gnubg(position, gnubg_designs()[1])) == set(position.sides)


@needs_data
def test_real_screenshots():
    exact = wrongly_sure = 0
    rows = table("pictures/truth")
    for row in rows:
        try:
            seen = read_picture((DATA / "pictures" / row["file"]).read_bytes())
        except PictureError:
            continue
        assert row["board"], row["file"]
        is_exact = write_board(seen.draft.white, seen.draft.black) in (
            row["board"],
            row["board"][::-1].swapcase(),
        )
        exact += is_exact
        wrongly_sure += seen.is_sure and not is_exact
    assert exact >= 58
    assert wrongly_sure <= 1
