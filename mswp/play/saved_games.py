"""The files that a player's games are saved in. One game never replaces another."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from mswp.errors import Error
from mswp.play.session import GameSession
from mswp.plugin.file_guard import descriptor_of
from mswp.plugin.loader import load_played
from mswp.plugin.recording import Recording
from mswp.plugin.registry import Plugins
from mswp.plugin.writer import save


class SavedGames:
    """The games of one run of `mswp play`, from the `first` on.

    A game goes back to the file that holds it, or else to the `chosen` file while that is free, or
    else to a new `game-N.mswp`. The first game may be held by `chosen`, or without that by the
    `source` that it was read from. Raises `Error` if `chosen` holds anything else.
    """

    def __init__(
        self,
        first: GameSession,
        chosen: str | None = None,
        source: str | None = None,
        plugins: Plugins = (),
    ) -> None:
        self.sessions = [first]
        self._chosen, self._plugins = chosen, plugins
        # Each game's file and its content, which shows whether another program has changed it.
        self._files: dict[GameSession, tuple[str, bytes | None]] = {}
        if (file := chosen or source) is None:
            return
        content = _content(file)
        saved = self._parse(content) if content and (chosen or first.resumed) else None
        if content and saved and first.continues(saved):
            self._files[first] = file, content
        elif chosen and saved:
            remedy = "choose another name for --save, or remove that file"
            raise Error(f"{chosen} holds another saved game, which would be lost: {remedy}")
        elif chosen and not _is_free(chosen):
            remedy = "choose another name for --save"
            raise Error(f"{chosen} is not a saved game, and would be lost: {remedy}")

    def _parse(self, content: bytes) -> Recording | None:
        try:
            saved = load_played(content, "saved", plugins=self._plugins)
        except Error:
            return None
        return saved if isinstance(saved, Recording) else None

    def save(self, session: GameSession) -> str:
        """Write a game as it stands, and return the name of its file."""
        file = next(self._usable_files(session))
        save(session.recording, file, "saved", plugins=self._plugins)
        self._files[session] = file, _content(file)
        return file

    def _usable_files(self, session: GameSession) -> Iterator[str]:
        if session in self._files:
            file, content = self._files[session]
            if _content(file) == content:
                yield file
        if self._chosen and _is_free(self._chosen):
            yield self._chosen
        for number in count(1):
            if not os.path.lexists(file := f"game-{number}.mswp"):
                yield file

    def save_at_exit(self) -> str | None:
        """Save the last game that was played, and update the one in the chosen file.

        Returns the file of the last game, or None if there was nothing to save.
        """
        played = [session for session in self.sessions if session.clicks]
        last = played[-1] if played else self.sessions[0]
        for session, (file, _) in list(self._files.items()):
            if file == self._chosen and session is not last:
                self.save(session)
        return self.save(last) if last.has_board else None


def _content(file: str) -> bytes | None:
    """None unless it is a regular file that can be read."""
    try:
        return Path(file).read_bytes() if Path(file).is_file() else None
    except OSError:
        return None


def _is_free(file: str) -> bool:
    """Whether writing loses nothing: there is no such file, or it is empty or a stream."""
    path = Path(file)
    return not path.is_file() or path.stat().st_size == 0 or descriptor_of(file) is not None
