"""What each format's reader gives: everything that a document shows, in order."""

from dataclasses import dataclass

from eduanalytics.doubts import Doubt
from eduanalytics.text.blocks import Block, text_of


@dataclass(frozen=True)
class Content:
    """A document's blocks. `notes` say what could not be read.

    Attributes:
        title: The title that the document sets apart from its headings, if any.
        tab_title: What a browser's tab would say, which often names the site too.
        typed_lists: Whether the format has no lists of its own, so that bullets are part of the text.
    """

    blocks: list[Block]
    title: str = ""
    tab_title: str = ""
    typed_lists: bool = False
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def text(self) -> str:
        return text_of(self.blocks)
