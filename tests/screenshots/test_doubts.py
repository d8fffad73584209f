"""What cannot be read is named or refused, and never guessed."""

import struct
import zlib
from dataclasses import replace
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import mswp
import skins
from mswp.testing import check_parser
from skins import corner, encoded, played, window

POSITION = played("12x10/22", seed=3, clicks=8)


def refusal(image, **options):
    with pytest.raises(mswp.ParseError) as caught:
        mswp.load(image if isinstance(image, bytes) else encoded(image), **options)
    return str(caught.value)


def assert_nothing_wrong(read, truth):
    assert mswp.lattice(read.graph) == mswp.lattice(truth.graph)
    assert read.numbers == {c: n for c, n in truth.numbers.items() if c not in read.unread}


@pytest.mark.parametrize("skin", ["classic", "lawn", "tiles"])
@pytest.mark.parametrize("colour", ["#ffffe1", "black"])
def test_covered_cells_are_named_and_never_advised(skin, colour, caplog):
    image = window(POSITION, skin)
    ImageDraw.Draw(image).rectangle((*corner((4, 4)), *corner((8, 6))), colour)
    read = mswp.load(encoded(image))
    assert read.unread >= {(x, y) for x in range(4, 8) for y in (4, 5)}
    assert "could not be read: 4 4, 5 4" in caplog.text
    assert_nothing_wrong(read, POSITION)
    analysis = mswp.analyse(read)
    assert analysis.best.cell not in read.unread


def test_a_pointer_leaves_the_rest_as_it_is():
    image, (x, y) = window(POSITION, "ruled"), corner((5.3, 3.1))
    points = [(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)]
    ImageDraw.Draw(image).polygon([(x + i, y + j) for i, j in points], "white", "black")
    read = mswp.load(encoded(image))
    assert read.unread <= {(5, 3)}
    assert_nothing_wrong(read, POSITION)


def test_a_cell_that_is_held_down_is_no_zero():
    pressed = replace(POSITION, numbers={**POSITION.numbers, (1, 1): 0})
    assert mswp.load(encoded(window(pressed))).unread == {(1, 1)}


def test_numbers_that_break_the_rules_are_refused_but_given_as_a_draft(run, tmp_path):
    broken = replace(POSITION, numbers={**POSITION.numbers, (5, 3): 2, (5, 4): 4})
    window(broken).save(shot := tmp_path / "shot.png")
    result = run("analyse", shot)
    assert result.exit_code == 2
    assert "no layout" in result.stderr
    assert "--from screenshot-draft" in " ".join(result.stderr.split())
    draft = run("convert", shot, "--from", "screenshot-draft", "-o", rows := tmp_path / "rows.txt")
    assert "compare this draft" in draft.stderr
    assert mswp.load(rows).numbers == broken.numbers


def test_two_boards_are_refused_with_their_places():
    message = refusal(skins.desktop(window(POSITION), window(played("9x9/10"), "night")))
    assert "2 boards" in message
    assert "12x10 cells from pixel" in message


def table(columns, rows, text, chequered=False):
    image = Image.new("RGB", (columns * 30 + 40, rows * 30 + 40), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(18)
    for i in range(columns * rows):
        x, y = 20 + i % columns * 30, 20 + i // columns * 30
        dark = chequered and (i % columns + i // columns) % 2
        draw.rectangle((x, y, x + 30, y + 30), "#753" if dark else "white", "grey")
        draw.text((x + 15, y + 15), text(i), "black", font, "mm")
    return image


@pytest.mark.parametrize(
    "image",
    [
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (3000, 40), "grey"),
        lambda: Image.frombytes("L", (300, 300), Random(1).randbytes(90_000)),
        skins.desktop,
        lambda: table(8, 8, lambda i: "", chequered=True),
        lambda: table(13, 11, lambda i: ""),
        lambda: table(7, 5, lambda i: str(i + 1) * (i < 31)),
        lambda: table(9, 9, lambda i: str((i * 3 + i // 9 * 4) % 9 + 1) * (i * i % 7 < 2)),
        lambda: window(POSITION).rotate(90, expand=True),
        lambda: window(POSITION).rotate(12, expand=True),
    ],
    ids=[
        "dot",
        "strip",
        "noise",
        "desktop",
        "chess",
        "paper",
        "calendar",
        "sudoku",
        "sideways",
        "slanted",
    ],
)
def test_what_is_no_upright_board_is_refused(image):
    assert "of plugin" not in refusal(image())


def test_a_busy_wallpaper_round_a_bare_grid_is_not_read_as_cells():
    image = Image.frombytes("RGB", (130, 110), Random(1).randbytes(42_900)).resize((780, 660))
    image.paste(window(POSITION, "ruled").crop((*corner((0, 0)), *corner((12, 10)))), (131, 97))
    assert mswp.load(encoded(image), cut="none") == POSITION


def test_poor_pictures_are_never_read_wrongly():
    read = 0
    for seed in range(12):
        rng = Random(seed)
        position = played("9x9/14", seed, clicks=6)
        image = window(position, skins.random_skin(rng), rng.randint(10, 18))
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0, 1)))
        try:
            found = mswp.load(encoded(image, "JPEG", quality=rng.randint(15, 60)))
        except mswp.ParseError:
            continue
        assert_nothing_wrong(found, position)
        read += 1
    assert read >= 4


@pytest.mark.parametrize("side", [6400, 12_000, 100_000])
def test_a_huge_picture_is_refused_before_it_is_decoded(side):
    data = bytearray(encoded(Image.new("RGB", (1, 1))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    assert "limit of 40,000,000 pixels" in refusal(bytes(data))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_a_file_that_is_cut_short_is_refused(kind):
    data = encoded(window(POSITION), kind)
    assert "damaged" in refusal(data[: len(data) * 2 // 3])


def test_the_parser_keeps_the_contract():
    check_parser("screenshot", encoded(window(played("5x5/3", clicks=1), side=16)))
