import pytest

import mswp
import skins
from skins import encoded, played, scaled, window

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
