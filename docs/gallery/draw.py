"""Write docs/gallery.md and its pictures. Run it after changing a built-in rule."""

from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from resvg_py import svg_to_bytes

import mswp
from mswp.plugin.entries import Entry
from mswp.plugin.registry import registry
from mswp.rules import options_of
from mswp_plugins.pictures.drawing import Drawing
from mswp_plugins.pictures.svg import template_values
from mswp_plugins.pictures.template_loader import fill

FOLDER = Path(__file__).parent
INTRODUCTION = """# Gallery of rules

Each rule has a name, and most have an id from 14 Minesweeper Variants or its sequel. Either works
[wherever a rule is named](variants.md). A star marks a rule that needs a grid. On other boards, all
neighbours count as sharing a side. A square is coloured if its column plus its row is odd.
"""
TOTALS = {"triominoes": 9, "balance": 10, "bridge": 10, "no-three": 12, "unary": 7, "cipher": 7}


def page() -> str:
    lines = [INTRODUCTION]
    for kind in ("law", "clue"):
        lines += [f"## {kind.capitalize()}s", "", "|Example|Rule|Meaning|", "|---|---|---|"]
        lines += [*map(row, registry().all(kind)), ""]
    return "\n".join(lines)


def row(entry: Entry) -> str:
    defaults = options_of(entry.function, is_law=entry.kind == "law")
    options = ",".join(f"{key}={value}" for key, value in defaults.items())
    name = f"`{entry.name}({options})`" if options else f"`{entry.name}`"
    names = "<br>".join([name + ("\\*" if entry.topology else ""), *entry.aliases])
    meaning = mswp.variant(entry.name).rules[0].help
    return f"|![{entry.name}](gallery/{entry.name}.png)|{names}|{meaning}|"


def example(entry: Entry) -> mswp.Board:
    """A law is shown by its mines alone, and a clue with all its values."""
    variant = mswp.variant([entry.name, "checked" if entry.on_mine else ""])
    [dealt] = mswp.generate(
        f"5x5/{TOTALS.get(entry.name, 8)}", variant=variant, start="any", seed=1
    )
    shown = [cell for cell in dealt.graph if cell not in dealt.mines and entry.kind == "clue"]
    known = dealt.mines if entry.on_mine else ()
    return mswp.Board(
        dealt.graph, dealt.mines, shown, known=known, variant=variant, secrets=Random(1)
    )


def draw(board: mswp.Board, file: Path) -> None:
    drawing = Drawing(mswp.view(board))
    drawing.legend.clear()
    drawing.caption, drawing.notes = "", drawing.view.notes  # which are the secrets
    svg = "".join(fill("picture.svg.j2", **template_values(drawing)))
    picture = Image.open(BytesIO(svg_to_bytes(svg, zoom=0.8, background="white"))).convert("RGB")
    picture.quantize(48, Image.Quantize.FASTOCTREE).save(file, optimize=True)


if __name__ == "__main__":
    for entry in [*registry().all("law"), *registry().all("clue")]:
        draw(example(entry), FOLDER / f"{entry.name}.png")
    FOLDER.with_suffix(".md").write_text(page(), encoding="utf-8")
