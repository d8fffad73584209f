"""What a log records of a run, so that `resume` notices a change to any of it."""

import hashlib
import inspect
import os
import shlex
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from mswp.errors import Error
from mswp.plugin.entries import Entry

_SCRIPT_SUFFIXES = (".py", ".sh", ".js", ".mjs", ".ts", ".rb", ".pl", ".lua", ".php", ".r", ".jl")


def digest(*parts: object) -> str:
    # The letter keeps a spreadsheet from taking it for a number.
    return "r" + hashlib.sha256(ascii(parts).encode()).hexdigest()[:10]


def contents_of(files: Iterable[object]) -> set[str]:
    """A hash of each of these that is a regular file."""
    hashes = set()
    for file in files:
        if isinstance(file, str | os.PathLike) and os.path.isfile(file):  # noqa: PTH113
            try:
                with Path(file).open("rb") as stream:
                    hashes.add(hashlib.file_digest(stream, "sha256").hexdigest())
            except OSError as error:
                raise Error(f"cannot read {os.fspath(file)}: {error.strerror}") from None
    return hashes


def code_of(entries: Iterable[Entry]) -> set[str]:
    """The code of plugins' functions: the whole file, unless that is the running script."""
    found = set()
    for entry in entries:
        function = getattr(entry.function, "func", entry.function)  # of a partial
        function = function if inspect.isroutine(function) else type(function)
        module = inspect.getmodule(function)
        if getattr(module, "__name__", "__main__") != "__main__":
            found.update(contents_of([getattr(module, "__file__", None)]))
            continue
        try:
            found.add(inspect.getsource(function))
        except (OSError, TypeError):  # it was typed at the prompt
            code = getattr(function, "__code__", None)
            constants = [one for one in getattr(code, "co_consts", ()) if not inspect.iscode(one)]
            found.add(repr((code.co_code, code.co_names, constants) if code else None))
    return found


def files_named_in(command: str) -> list[str]:
    """Every word of a player's shell command that may be a file."""
    words = [word for simple in _simple_commands(command) for word in simple]
    return [*scripts_of(command), *words, *(word.partition("=")[2] for word in words)]


def scripts_of(command: str) -> Iterator[str]:
    """The programs and scripts that a player's shell command runs.

    Its other files are left out, because the player may be writing to them.
    """
    folder = Path()
    for words in _simple_commands(command):
        program, *arguments = [word for word in words if "=" not in word] or [""]
        if program == "cd" and arguments:
            folder /= arguments[0]
            continue
        yield str(folder / program) if "/" in program else shutil.which(program) or ""
        for before, word in zip([program, *arguments], arguments, strict=False):
            file = folder / word
            if before == "-m":
                module = folder / word.replace(".", "/")
                yield f"{module}.py"
                yield from map(str, module.glob("**/*.py"))
            elif before == "-c":
                yield from scripts_of(word)
            elif _is_script(file, before):
                yield str(file)


def _is_script(file: Path, before: str) -> bool:
    """By its suffix, its mode, or the interpreter or the option that comes `before` it."""
    runs_it = Path(before).name.startswith(("python", "sh", "bash", "node", "perl", "ruby"))
    named = file.suffix.lower() in _SCRIPT_SUFFIXES or before in ("-f", "-jar")
    return runs_it or named or os.access(file, os.X_OK)


def _simple_commands(command: str) -> list[list[str]]:
    """The words of each command in a pipeline or a list."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        words = list(lexer)
    except ValueError:  # the shell will complain of the open quote
        words = command.split()
    commands: list[list[str]] = [[]]
    for word in words:
        if set(word) <= set(";&|()"):
            commands.append([])
        else:
            commands[-1].append(os.path.expanduser(os.path.expandvars(word)))  # noqa: PTH111
    return commands
