"""A damaged file gives a board or a located error, and never a parser's crash."""

from pathlib import Path
from random import Random

import pytest

import mswp
from mswp import testing
from mswp.plugin.registry import registry

WRITTEN = Path(__file__).parent / "written"
BOARDS = Path(__file__).parents[2] / "boards"
SAMPLES = {
    "rows": (WRITTEN / "hex-position.rows").read_bytes(),
    **{
        name: (WRITTEN / f"named.{name}").read_bytes()
        for name in ("graph", "json", "graphml", "gml")
    },
    **{name: (WRITTEN / f"layout.{name}").read_bytes() for name in ("mbf", "stars")},
    "saved": (WRITTEN / "game.mswp").read_bytes(),
    "mine": b"4x3x2\n001?\n112H\nHFHH\n",
    "link": b"?b=43&m=210\n?analysis=aeadaaacclSmsW\n",
    "tatham": b"4x3n2:0,0,m4df\n4x3n2:0,0,m4df\n4x3:u104\n",
    "minesolve": b"  1.\n112.\n....\n",
    "janko": b"2 4 1\n1 - # -\n- - - 0\n",
    "puzzlink": b"https://puzz.link/p?mines/3/3/3k.g1\n",
    "fourteen": b"[Q][L]3x2-1-7 GflqgG\n[V]2x1-1-8 Of V;1x1\n",
    "hexcells": (BOARDS / "honeycomb.hexcells").read_bytes(),
    "tametsi": mswp.render(mswp.load(WRITTEN / "level.graph"), "tametsi").encode(),
    "edgelist": b"0 1\n1 12\n12 0\n",
    "matrix": b"%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n",
    "graph6": b">>graph6<<IheA@GUAo\nDhc\n",
}
PIECES = [b'"', b"[", b"]", b"{", b"#", b":", b",", b"\n", b"\n\n", b" ", b"-", b"0", b"9" * 30]
PIECES += [
    b"\0",
    b"\xff",
    b"&#x110000;",
    b"&#55296;",
    b"null",
    b"1e999",
    b"\\",
    b"<",
    b"%",
    b"\x0c",
]
PIECES += [text.encode() for text in ("²", "٣", "\u2028", "\x85")]


def test_every_parser_has_a_sample():
    apart = (".screenshots", ".videos", ".rawvf")  # their own tests damage them
    ours = [
        e for e in registry().all("parser") if not any(n in e.function.__module__ for n in apart)
    ]
    assert {entry.name for entry in ours} == SAMPLES.keys()


@pytest.mark.parametrize("parser", SAMPLES)
def test_the_contract_holds(parser):
    testing.check_parser(parser, SAMPLES[parser])


@pytest.mark.parametrize("parser", SAMPLES)
def test_nothing_crashes_whichever_parser_is_chosen(parser, caplog):
    rng, refused = Random(parser), 0
    for _ in range(200):
        data = bytearray(SAMPLES[parser])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 1, 4])] = rng.choice(PIECES)
        try:
            assert list(mswp.load_all(bytes(data), parser=rng.choice([None, parser])))
        except mswp.ParseError as error:
            refused += 1
            assert error.file == "input"
            assert "of plugin" not in str(error), bytes(data)
    assert refused
    assert "of plugin" not in caplog.text
