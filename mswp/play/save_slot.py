"""Where a player's games are saved."""

import os
from itertools import count

from mswp.play.session import GameSession
from mswp.plugin.registry import Plugins
from mswp.plugin.writer import save


class SaveSlot:
    """Every game goes to the `chosen` file. With none, no game replaces another.

    The first game then goes back to the file that it was `resumed` from.
    """

    def __init__(
        self, chosen: str | None = None, resumed: str | None = None, plugins: Plugins = ()
    ) -> None:
        self._chosen, self._own, self._plugins = chosen, resumed, plugins

    def save(self, current: GameSession) -> str:
        """Write the game so far, and give the file's name."""
        names = (f"game-{number}.mswp" for number in count(1))
        file = self._chosen or self._own or next(n for n in names if not os.path.lexists(n))
        save(current.recording, file, "saved", plugins=self._plugins)
        self._own = file
        return file

    def new_game(self) -> None:
        self._own = None
