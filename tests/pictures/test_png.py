import io
from functools import partial

import pytest
import resvg_py
from PIL import Image

import mswp
from mswp_plugins.pictures import png

POSITION = b"mines: 1\n1 H\nH H"


def pixels(value):
    return Image.open(io.BytesIO(mswp.render(value, "png"))).convert("RGB")


def colours(image):
    return {"#" + bytes(colour).hex() for _, colour in image.getcolors(2**20)}


def test_the_suffix_gives_the_svg_picture_at_twice_its_size(run, tmp_path):
    (tmp_path / "p.txt").write_bytes(POSITION)
    run("analyse", tmp_path / "p.txt", "-o", tmp_path / "p.png")
    with Image.open(tmp_path / "p.png") as image:
        size = f'width="{image.width // 2}" height="{image.height // 2}"'
    assert size in mswp.render(mswp.analyse(mswp.load(POSITION)), "svg").splitlines()[0]


def test_numbers_are_drawn_on_a_machine_with_no_fonts(monkeypatch):
    bare = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(png, "svg_to_bytes", bare)
    monkeypatch.setattr(png, "_has_fonts", png._has_fonts.__wrapped__)
    assert not png._has_fonts()
    assert "#1560bd" in colours(pixels(mswp.load(POSITION)))  # the ink of a 1


def test_a_large_board_shrinks_and_a_vast_one_is_refused(monkeypatch):
    monkeypatch.setattr(png, "_MOST_PIXELS", 100_000)
    image = pixels(mswp.Position(mswp.topology("10x10")))
    assert 90_000 < image.width * image.height < 101_000
    with pytest.raises(mswp.Error, match=r"write \.svg"):
        pixels(mswp.Position(mswp.topology("30x30")))


def test_a_subprocess_draws_the_same_picture(monkeypatch):
    position = mswp.load(POSITION)
    direct = mswp.render(position, "png")
    monkeypatch.setattr(png, "_QUICK_PIXELS", 0)
    monkeypatch.setattr(png, "svg_to_bytes", None)
    assert mswp.render(position, "png") == direct
