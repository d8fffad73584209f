"""The whole review of a game, over the board."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from mswp.play.review_report import Review


class ReviewScreen(ModalScreen[None]):
    DEFAULT_CSS = """
    ReviewScreen { background: $background; }
    ReviewScreen VerticalScroll { padding: 0 1; scrollbar-size: 1 1; }
    ReviewScreen .why { padding-left: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,v,q", "dismiss", "back to the board")]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.__review = review

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(Text("\n".join(self.__review.summary())), id="summary")
            for move in self.__review.guesses:
                yield Static(Text(f"\nClick {move.number}: {move}", "bold"))
                yield Static(Text("\n".join(move.sentences())), classes="why")
        yield Footer()
