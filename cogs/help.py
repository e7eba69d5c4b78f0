"""/help: a short first screen, and the rest behind buttons."""

from enum import StrEnum

from bot import VERSION
from bot.i18n import N_, gettext
from bot.presentation import rules
from bot.render.help import HELP_ALT, draw_help
from cogs.ui.bot import AlleysBot
from cogs.ui.buttons import Button, leading
from cogs.ui.cog import Cog, slash_command
from cogs.ui.press import Press
from cogs.ui.presses import PlayDaily
from cogs.ui.reply import Attachment, Reply, lines
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.start_buttons import learn_button, new_game_button
from cogs.ui.text import bold, small

_COMMANDS = {
    "daily": N_("today's puzzles and deal, for the whole server"),
    "new": N_("a game at your level"),
    "puzzle": N_("a one-minute puzzle"),
    "race": N_("the same deal against others, or a tournament"),
    "settings": N_("privacy, reminders and the text table"),
}


class Page(StrEnum):
    """A page behind the first screen. Buttons hold these values."""

    RULES = "Rules"
    MOVING = "Moving"
    PRIVACY = "Privacy"


class TurnTo(Press, verb="help", command="help"):
    page: Page


def _first_screen() -> str:
    return lines(
        gettext(
            "**Alleys** is solitaire with every card face up: bring all 52 home, from ace to king."
        ),
        *(f"`/{command}` {gettext(purpose)}" for command, purpose in _COMMANDS.items()),
        small(gettext("Version {version}", version=VERSION)),
    )


def _rules() -> str:
    return lines(
        gettext(rules.RULES), gettext(rules.ADVICE), *rules.variant_rules(), gettext(rules.TERMS)
    )


def _moving() -> str:
    meanings = {typed: gettext(meaning) for typed, meaning in rules.NOTATION}
    return lines(
        gettext("Each blue button is a move, and green is what I recommend. Or type:"),
        *(f"`/move {typed}` {meaning}" for typed, meaning in meanings.items()),
    )


def _privacy() -> str:
    return lines(
        gettext(
            "Alleys stores your Discord id, your display name and your settings; your games and "
            "their results; your level, lessons and puzzle rating; and your part in dailies, "
            "shared tables and races. It reads no messages."
        ),
        gettext("/forget deletes all of it, in every server."),
    )


_PAGES = {
    Page.RULES: (N_("Rules"), _rules),
    Page.MOVING: (N_("Moving"), _moving),
    Page.PRIVACY: (N_("Privacy"), _privacy),
}


class HelpCog(Cog):
    """The command that explains the game, and the buttons that turn its pages."""

    def routes(self) -> list[Route]:
        return [on(TurnTo, self._turn_to)]

    @slash_command(N_("How to play, and where to begin"))
    async def help(self, responder: Responder) -> None:
        await self._show(responder, None, _first_screen())

    async def _turn_to(self, responder: Responder, press: TurnTo) -> None:
        title, body = _PAGES[press.page]
        await self._show(responder, press.page, lines(bold(gettext(title)), body()))

    async def _show(self, responder: Responder, page: Page | None, text: str) -> None:
        if self.bot.privacy_url and page in (None, Page.PRIVACY):
            link = f"<{self.bot.privacy_url}>"
            contact = gettext("The host's privacy and contact page: {link}", link=link)
            text = lines(text, small(contact))
        image = None
        if responder.can_attach and page in (None, Page.RULES):
            preferences = await self.service.players.preferences(responder.caller)
            png = draw_help(four_colour=preferences.four_colour)
            image = Attachment("help.png", png, gettext(HELP_ALT))
        pages = [
            Button(gettext(title), TurnTo(each).id, disabled=each is page)
            for each, (title, _) in _PAGES.items()
        ]
        daily = Button(gettext("Daily"), PlayDaily().id)
        begin = leading([daily, learn_button(), new_game_button()])
        await responder.edit(Reply(text, [begin, pages], image))


async def setup(bot: AlleysBot) -> None:
    await bot.add_cog(HelpCog(bot))
