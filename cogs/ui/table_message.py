"""A table as a Discord message."""

from bot.model.players import Preferences
from bot.model.views import Shown
from bot.presentation.table import Wording
from bot.presentation.words import joined
from bot.render.labels import legibly
from cogs.ui.reply import LONGEST_CONTENT, Reply, as_text, lines, picture
from cogs.ui.table_buttons import TableButtons
from cogs.ui.text import bold, code_block, name, plain, small

_LISTING_ROOM = 1000


class TableMessage(TableButtons[Shown]):
    """Lays out one table: its text, picture and buttons. A mode overrides what differs."""

    def __init__(self, wording: Wording[Shown], can_attach: bool, server_id: int | None) -> None:
        """The last two are about the place where the message stands."""
        self.wording, self.server_id = wording, server_id
        super().__init__(wording.view)
        self.has_picture = can_attach and not self.preferences.text_table

    @property
    def preferences(self) -> Preferences:
        return self.view.seat.preferences

    @property
    def has_text_table(self) -> bool:
        return not self.has_picture

    def reply(self) -> Reply:
        with legibly():
            scene = self.wording.scene() if self.has_picture else None
        image = picture(scene, self.preferences) if scene else None
        return Reply(self.text(), self.rows(), image, self.view.private, in_text=self._in_text)

    def _in_text(self) -> Reply:
        return type(self)(self.wording, False, self.server_id).reply()

    def aside(self) -> Reply | None:
        """Return any private answer that is to be given in place of a change to a shared table."""
        return None

    def text(self) -> str:
        """Return the text, with its lists of moves and names as long as one message allows."""
        while len(text := self._text()) > LONGEST_CONTENT and self.wording.room:
            self.wording.room = self.wording.room * 3 // 4
        return text

    def _text(self) -> str:
        counts = joined(self.wording.status(), self.footnote())
        return lines(
            self.heading(),
            *map(plain, self.wording.narration()),
            as_text(self.view.position) if self.has_text_table else "",
            _end_of(self.wording.listing()),
            small(counts),
            small(self.guide()),
        )

    def heading(self) -> str:
        return joined(bold(name(self.wording.owner())), self.wording.title())

    def footnote(self) -> str:
        """Return what the mode adds to the line of counts."""
        return ""

    def guide(self) -> str:
        """Return how to go on, where a player may not know."""
        record = self.view.record
        untouched = not (record.result or record.status.over or self.view.seat.helped)
        return self.wording.guide() if untouched and self.view.seat.guided else ""


def _end_of(listing: str) -> str:
    if len(listing) > _LISTING_ROOM:
        listing = "…\n" + listing[-_LISTING_ROOM:].partition("\n")[2]
    return listing and code_block(listing)
