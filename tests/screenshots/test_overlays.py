"""Other programs draw over a board."""

from dataclasses import replace
from random import Random

import pytest
from PIL import ImageDraw, ImageFont

import mswp
import skins
from skins import corner, encoded, played, window

POSITION = played("12x10/22", seed=3, clicks=8)
ANALYSIS = mswp.analyse(POSITION)
UNFLAGGED = [cell for cell in POSITION.hidden if cell not in POSITION.marks]


@pytest.mark.parametrize("skin", ["classic", "ruled", "tiles"])
@pytest.mark.parametrize("alpha", [90, 255])
def test_a_tinted_cell_is_hidden(skin, alpha):
    image = window(POSITION, skin)
    skins.tint(image, ANALYSIS.safe, (20, 220, 20, alpha))
    skins.tint(image, ANALYSIS.mines - POSITION.marks, (230, 20, 20, alpha))
    assert mswp.load(encoded(image)) == POSITION


@pytest.mark.parametrize("skin", ["classic", "lawn"])
def test_a_percentage_is_no_number(skin):
    image = window(POSITION, skin, 32)
    skins.tint(image, ANALYSIS.safe, (20, 220, 20, 90), 32)
    texts = {cell: f"{100 * ANALYSIS.probabilities[cell]:.0f}" for cell in UNFLAGGED}
    skins.label(image, texts | dict.fromkeys(UNFLAGGED[:3], "5"), 32)
    assert mswp.load(encoded(image)) == POSITION


@pytest.mark.parametrize("skin", ["classic", "night"])
def test_a_trace_of_the_pointer_is_seen_through(skin):
    image = window(POSITION, skin, 32)
    skins.trace(image, Random(1).sample(sorted(POSITION.numbers), 5), 32)
    read = mswp.load(encoded(image))
    assert len(read.unread) <= 2
    assert read.numbers == {c: n for c, n in POSITION.numbers.items() if c not in read.unread}


def test_a_skin_with_tiny_digits_is_read():
    skin = replace(skins.SKINS["ruled"], height=0.22)
    assert mswp.load(encoded(window(POSITION, skin, 48))) == POSITION


def test_a_toolbar_in_line_with_the_cells_is_left_out():
    image = window(POSITION, "tiles", 32)
    draw = ImageDraw.Draw(image)
    for column, text in enumerate(["R", "#", "@", "", "", "27", "", "", "&", "W", "", "%"]):
        place = corner((column + 0.5, -0.4), 32)
        draw.text(place, text, "#555", ImageFont.load_default(18), "mm")
    assert mswp.load(encoded(image)) == POSITION
