"""A picture may show only a part of its board."""

from random import Random

import pytest
from PIL import ImageDraw

import mswp
import skins
from skins import corner, encoded, played, window

POSITION = played("12x10/22", seed=3, clicks=8)
BEGINNER = played("9x9/10", clicks=2)


def part(position, left, top, right, bottom, sides):
    graph = mswp.topology(f"{right - left}x{bottom - top}")
    moved = {(x - left, y - top): (x, y) for x in range(left, right) for y in range(top, bottom)}
    numbers = {new: position.numbers[old] for new, old in moved.items() if old in position.numbers}
    marks = [new for new, old in moved.items() if old in position.marks]
    return mswp.cut(mswp.Position(graph, numbers, marks=marks), sides)


def frameless(position, width, height):
    return encoded(window(position, "lawn").crop((*corner((0, 0)), *corner((width, height)))))


@pytest.mark.parametrize("skin", ["classic", "lawn", "tiles"])
@pytest.mark.parametrize("past", [0, 0.1, 0.5])
def test_a_crop_is_read_as_a_part(skin, past, caplog):
    image = window(POSITION, skin)
    image = image.crop((corner((4 - past, 0))[0], 0, image.width, corner((0, 7 + past))[1]))
    assert mswp.load(encoded(image)) == part(POSITION, 4, 0, 12, 7, "left bottom")
    assert "8x7 cells are read as a part" in caplog.text


@pytest.mark.parametrize("covered", [1.3, 1.6])
def test_a_window_over_one_side_cuts_it(covered):
    image = window(POSITION)
    ImageDraw.Draw(image).rectangle((0, 0, corner((covered, 0))[0], image.height), "white")
    assert mswp.load(encoded(image)) == part(POSITION, 2, 0, 12, 10, "left")


def test_a_side_that_lacks_the_frame_of_the_others_is_cut():
    image = window(POSITION)
    draw = ImageDraw.Draw(image)
    draw.rectangle((*corner((-0.2, -0.2)), *corner((12.2, 10.2))), None, "#555", 5)
    assert mswp.load(encoded(image)) == POSITION
    draw.rectangle((0, corner((0, 7))[1], *image.size), "white")
    assert mswp.load(encoded(image)) == part(POSITION, 0, 0, 12, 7, "bottom")


def test_a_board_with_no_frame_is_cut_unless_it_is_said_to_be_whole():
    data = frameless(POSITION, 12, 10)
    assert mswp.load(data) == mswp.cut(POSITION, "all")
    assert mswp.load(data, cut="none") == POSITION
    assert mswp.load(data, cut="none", total=22).total == 22


def test_a_standard_size_with_its_usual_total_is_whole(caplog):
    data = frameless(BEGINNER, 9, 9)
    whole = mswp.load(data, total=10)
    assert (whole.total, whole.beyond, whole.numbers) == (10, {}, BEGINNER.numbers)
    assert not caplog.text
    assert mswp.load(data, total=11) == mswp.cut(BEGINNER, "all")
    assert "the total of 11 was not used" in caplog.text
    assert "--cut none" in caplog.text


def test_a_standard_size_that_is_visibly_cut_stays_a_part():
    image = window(POSITION).crop((0, 0, *corner((9.4, 9.4))))
    assert mswp.load(encoded(image), total=10) == part(POSITION, 0, 0, 9, 9, "right bottom")


def test_named_sides_are_added_to_those_that_are_found():
    image = window(POSITION)
    data = encoded(image.crop((0, 0, image.width, corner((0, 7.4))[1])))
    assert mswp.load(data, cut="left") == part(POSITION, 0, 0, 12, 7, "left bottom")


def test_a_torus_with_no_frame_must_be_said_to_be_whole():
    position = played("torus:9x9/16", seed=1)
    with pytest.raises(mswp.ParseError, match="--cut none"):
        mswp.load(frameless(position, 9, 9), topology="torus")
    assert mswp.load(frameless(position, 9, 9), topology="torus", cut="none") == position


def test_the_commands_say_what_is_cut(run, tmp_path):
    (shot := tmp_path / "shot.png").write_bytes(frameless(BEGINNER, 9, 9))
    result = run("analyse", shot)
    assert result.exit_code == 0
    assert "--mines 10" in result.stderr
    assert "cut: left top right bottom" in run("convert", shot).stdout
    assert "cut:" not in run("convert", shot, "--cut", "none").stdout


@pytest.mark.parametrize("skin", skins.SKINS)
def test_no_verdict_on_a_crop_is_contradicted_by_the_whole_board(skin):
    image, whole, rng = window(POSITION, skin), mswp.analyse(POSITION), Random(skin)
    read = 0
    for _ in range(5):
        crop, (left, top) = skins.random_crop(image, (12, 10), rng)
        try:
            found = mswp.load(encoded(crop))
        except mswp.ParseError:
            continue
        box = found.graph.graph["screenshot"]["box"]
        column, row = skins.cell_at(left + box[0], top + box[1])
        analysis = mswp.analyse(found)
        assert {(x + column, y + row) for x, y in analysis.mines} <= whole.mines
        assert {(x + column, y + row) for x, y in analysis.safe} <= {*whole.safe, *POSITION.numbers}
        assert all(
            POSITION.numbers[x + column, y + row] == n for (x, y), n in found.numbers.items()
        )
        read += 1
    assert read >= 3
