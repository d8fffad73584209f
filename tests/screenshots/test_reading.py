import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import mswp
import skins
from skins import corner, encoded, played, scaled, window

POSITION = played("12x10/22", seed=3, clicks=8)


@pytest.mark.parametrize("skin", skins.SKINS)
def test_a_skin_is_read_as_drawn_and_when_scaled_and_compressed(skin):
    image = window(POSITION, skin)
    assert mswp.load(encoded(image)) == POSITION
    assert mswp.load(encoded(scaled(image, 1.37), "JPEG", quality=80)) == POSITION


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_each_format_is_known_by_its_content(kind):
    assert mswp.load(encoded(window(POSITION, "ruled"), kind)) == POSITION


@pytest.mark.parametrize("side", [14, 97])
def test_cells_may_be_small_or_large(side):
    assert mswp.load(encoded(window(POSITION, "night", side))) == POSITION


@pytest.mark.parametrize("skin", ["lawn", "merged"])
def test_the_board_is_found_on_a_desktop(skin):
    assert mswp.load(encoded(skins.desktop(window(POSITION, skin, 40)))) == POSITION


def test_a_crowded_board_is_not_read_half_a_cell_off():
    position = played("13x7/25", seed=5, clicks=60)
    assert (
        mswp.load(encoded(window(position, replace(skins.SKINS["lawn"], height=0.7)))) == position
    )


@pytest.mark.parametrize("skin", ["ruled", "classic"])
def test_every_digit_is_read(skin):
    graph = mswp.topology("16x8")
    middles = [(x, y) for y in (2, 6) for x in (2, 6, 10, 14)]
    position = mswp.Position(graph, {cell: n for n, cell in enumerate(middles, 1)})
    assert mswp.load(encoded(window(position, skin))) == position


def test_a_board_before_its_first_click_is_all_hidden():
    fresh = mswp.Position(mswp.topology("9x9"))
    assert mswp.load(encoded(window(fresh, "tiles"))) == fresh


def test_a_won_board_has_no_plain_hidden_cell():
    board = next(iter(mswp.generate("9x9/10", seed=2)))
    numbers = {
        c: len(board.mines & set(board.graph[c])) for c in board.graph if c not in board.mines
    }
    won = mswp.Position(board.graph, numbers, marks=board.mines)
    assert mswp.load(encoded(window(won))) == won


def test_a_torus_is_checked_by_its_own_rules():
    position = played("torus:9x9/16", seed=1)
    assert mswp.load(encoded(window(position)), topology="torus") == position
    with pytest.raises(mswp.ParseError, match="eight neighbours"):
        mswp.load(encoded(window(position)), topology="hex")


def test_a_picture_is_turned_as_its_tag_says():
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = window(POSITION, "ruled").rotate(90, expand=True)
    assert mswp.load(encoded(turned, "JPEG", exif=exif, quality=90)) == POSITION


@pytest.mark.parametrize("mode", ["L", "P", "RGBA", "I;16", "no alpha"])
def test_pixels_may_be_of_any_kind(mode):
    image = window(POSITION, "tiles")
    if mode == "I;16":
        image = Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)
    elif mode == "no alpha":
        image.putalpha(0)
    else:
        image = image.convert(mode, dither=Image.Dither.NONE, palette=Image.Palette.ADAPTIVE)
    assert mswp.load(encoded(image)) == POSITION


def test_the_total_is_suggested_and_never_taken(run, tmp_path):
    window(played("9x9/10", clicks=2)).save(shot := tmp_path / "shot.png")
    result = run("analyse", shot)
    assert result.exit_code == 0
    assert "--mines 10" in result.stderr
    assert mswp.load(shot).total is None
    assert "--mines" not in run("analyse", shot, "--mines", 10).stderr


@pytest.mark.parametrize("format", ["rows", "graph", "json", "graphml", "gml", "dot", "svg"])
def test_the_picture_reaches_no_written_file(format):
    read = mswp.load(encoded(window(POSITION)))
    assert read.graph.graph["screenshot"]["box"] == pytest.approx(
        (*corner((0, 0)), *corner((12, 10))), abs=2
    )
    assert mswp.render(read, format) == mswp.render(POSITION, format)


def test_other_input_imports_nothing_for_pictures():
    code = "import mswp, sys; mswp.load(b'1 H'); assert not {'PIL', 'scipy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-P", "-c", code], check=True)


def test_the_answer_is_drawn_on_the_right_cells_of_the_picture(run, tmp_path):
    (before := window(POSITION, side=32)).save(shot := tmp_path / "shot.png")
    answer = tmp_path / "answer.png"
    assert run("analyse", shot, "-o", answer).exit_code == 0
    after, analysis = Image.open(answer), mswp.analyse(POSITION)
    assert analysis.safe and analysis.mines
    for x, y in POSITION.graph:
        box = (*corner((x, y), 32), *corner((x + 1, y + 1), 32))
        red, _, blue = after.getpixel(corner((x + 0.5, y + 0.85), 32))
        if (x, y) in POSITION.numbers:
            assert after.crop(box).tobytes() == before.crop(box).tobytes()
        assert (blue > red + 100) == ((x, y) in analysis.safe) or (x, y) in POSITION.numbers
        assert red > blue + 100 or (x, y) not in analysis.mines - POSITION.marks
