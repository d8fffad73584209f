"""Built-in plugins are ordinary plugins: they use only what the manual documents.

mypy gives the type of each expression in them. An attribute of one of mswp's classes counts as
documented if a section of the manual names the class, and shows the attribute as code.
"""

import ast
import re
from pathlib import Path

import pytest
from mypy import build, nodes, types
from mypy.find_sources import create_source_list
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

import manual
import mswp

ROOT = Path(__file__).parents[2]
BUILT_INS = [ROOT / "plugins/mswp_plugins", ROOT / "topologies/mswp_topologies"]
SECTIONS = list(manual.sections())
FINDS_FILES = {"files", "PackageLoader", "import_module", "find_spec", "get_data", "__import__"}

OFFENDER = """
import importlib.resources
from typing import Any

import mswp
import mswp.cells
from mswp import kernel


def write(board: mswp.Board | mswp.Position, game: mswp.Game, value: Any) -> None:
    print(board.graph, mswp.cell_name, game.position.numbers, value.graph)
    print(game._state, board.variant.rules[0].wrap_errors, mswp.__file__)
    print(value.check_shape, getattr(value, "_admit"))
    importlib.resources.files("mswp")
    importlib.resources.files("mswp.web")
"""


def is_documented(attribute, classes):
    for section in SECTIONS:
        code = " ".join(re.findall(r"```.*?```|`[^`]+`", section, flags=re.DOTALL))
        if re.search(rf"\b{attribute}\b", code):
            names = "|".join(re.sub(r"(?<=.)(?=[A-Z])", " ?", name) for name in classes)
            if re.search(rf"\b({names})s?\b", section, re.IGNORECASE):
                return True
    return False


def undocumented_modules(path):
    """Imports from within mswp, and the paths of its files."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Import(names):
                yield from (one.name for one in names if one.name.startswith("mswp."))
            case ast.ImportFrom("mswp", names):
                yield from (f"mswp.{one.name}" for one in names if one.name not in mswp.__all__)
            case ast.ImportFrom(str(module)) if module.startswith("mswp."):
                yield module
            case ast.Attribute(ast.Name("mswp"), name) if name not in mswp.__all__:
                yield f"mswp.{name}"
            case ast.Constant(str(text)) if found := re.match(r"mswp[./:](\w+)", text):
                if found[1] not in mswp.__all__:
                    yield found[0]
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), [ast.Constant("mswp"), *_]):
                if name in FINDS_FILES:
                    yield "the files of mswp"
            case ast.BinOp(_, ast.Div(), ast.Constant("mswp")):
                yield "the files of mswp"


def classes_of(kind):
    """The classes that a value of this type may have, and None if it is declared as `Any`."""
    match kind := types.get_proper_type(kind):
        case types.UnionType():
            return [found for item in kind.items for found in classes_of(item)]
        case types.TupleType():
            return [kind.partial_fallback.type]
        case types.Instance():
            return [kind.type]
        case types.TypeVarType():
            return classes_of(kind.upper_bound)
        case types.FunctionLike() if kind.is_type_obj():
            return [kind.type_object()]
        case types.AnyType() if (kind.source_any or kind).type_of_any == types.TypeOfAny.explicit:
            return [None]
    return []


def attribute_reads(tree, type_of):
    """The name of each attribute that a module reads, with each class that it may be read from."""
    for node in get_subexpressions(tree):
        match node:
            case nodes.MemberExpr():
                yield from ((node.name, one) for one in classes_of(type_of.get(node.expr)))
            case nodes.CallExpr(
                callee=nodes.NameExpr(name="getattr" | "hasattr"), args=[_, nodes.StrExpr(), *_]
            ):
                yield node.args[1].value, None


def is_ours(name):
    return name.startswith("mswp.")


def undocumented_attributes(tree, result):
    public = [one.node for one in result.files["mswp"].names.values()]
    public = [one for one in public if isinstance(one, nodes.TypeInfo)]
    for name, info in attribute_reads(tree, result.types):
        if name == "_replace" or (info is None and hasattr(dict, name)):
            continue  # Python's own, of a named tuple or a dict
        # A value of unknown type may be any public value that has such an attribute.
        owners = [one for one in ([info] if info else public) if one.get(name)]
        owners = [one for one in owners if is_ours(one.get_containing_type_info(name).fullname)]
        classes = {base.name for one in owners for base in one.mro if is_ours(base.fullname)}
        if owners and not is_documented(name, classes):
            yield f"{owners[0].name}.{name}"


@pytest.fixture(scope="module")
def uses(tmp_path_factory):
    """The undocumented names that each file uses, for the built-ins and for OFFENDER."""
    (offender := tmp_path_factory.mktemp("plugin") / "offender.py").write_text(OFFENDER)
    options = Options()
    options.incremental = False
    options.python_executable = None  # other libraries are not read, which saves most of the time
    options.export_types = options.preserve_asts = options.ignore_missing_imports = True
    options.mypy_path = [str(ROOT)]
    sources = create_source_list([*map(str, BUILT_INS), str(offender)], options)
    result = build.build(sources, options)
    return {
        source.module: {
            *undocumented_modules(Path(source.path)),
            *undocumented_attributes(result.files[source.module], result),
        }
        for source in sources
    }


def test_built_in_plugins_use_only_what_is_documented(uses):
    found = {f"{module}: {name}" for module in uses.keys() - {"offender"} for name in uses[module]}
    assert not found, "\n".join(sorted(found))


def test_each_kind_of_undocumented_use_is_found(uses):
    assert uses["offender"] == {
        "mswp.cells",
        "mswp.kernel",
        "mswp.__file__",
        "mswp.web",
        "the files of mswp",
        "Game._state",
        "Game._admit",
        "Rule.wrap_errors",
        "Rule.check_shape",
    }
