"""A day's result as text, which names no card and no move."""

from math import ceil

from bot.engine.cards import DECK
from bot.engine.variants import DEFAULT_VARIANT
from bot.i18n import gettext, ngettext, number
from bot.modes.daily.calendar import public_number
from bot.modes.daily.values import DealPlayed, Share
from bot.modes.daily.words import score_labels, squares
from bot.presentation import words
from cogs.daily.buttons import invitation
from cogs.daily.standing_lines import deal_label
from cogs.ui.reply import Reply, lines
from cogs.ui.text import name

_PARTLY_FULL, _FULL, _HELPED, _EMPTY = "🟨", "🟩", "🟪", "⬜"
_TAKEN_BACK, _STRAIGHT_ON = "🔻", "➖"
_CARDS_PER_ROW = 13
_MOST_COLUMNS, _COLUMN_STEP = 12, 5  # twelve squares fit across a phone


def shared_result(share: Share) -> Reply:
    """Return a result for the channel, signed by its player."""
    text = lines(result_text(share), name(share.player_name))
    return Reply(text, [invitation(share.day)], private=False)


def result_text(share: Share) -> str:
    """Return a result with no markup, so that it can be pasted anywhere."""
    on, variant = share.of
    title = words.joined(
        f"Alleys #{public_number(on)}",
        "" if variant == DEFAULT_VARIANT else variant.name,
        *score_labels(share),
    )
    deal = [_caption(share.deal), *_grid(share.deal)] if share.deal else []
    return lines(title, squares(share.outcomes), *deal, _as_ranked(share))


def _as_ranked(share: Share) -> str:
    if not share.off_the_board:
        return ""
    if (points := share.ranked_points) is None or points == share.points:
        return gettext("not on the leaderboard")
    # Translators: the points that were ranked, which are fewer than those shared.
    return gettext("{points} on the leaderboard", points=number(points))


def _caption(deal: DealPlayed) -> str:
    take_backs = sum(deal.take_backs.values())
    taken_back = ngettext("{count} undo", "{count} undos", take_backs)
    return words.joined(
        gettext("Deal: {result}", result=deal_label(deal.alone, deal.result)),
        f"{_TAKEN_BACK} {taken_back}" if take_backs else "",
    )


def _grid(deal: DealPlayed) -> list[str]:
    """Return rows of squares: the cards home as the moves went by, over a row of take-backs."""
    progress = deal.progress
    if not progress:
        return []
    step = _COLUMN_STEP * ceil(len(progress) / (_COLUMN_STEP * _MOST_COLUMNS))
    columns = [max(progress[at : at + step]) for at in range(0, len(progress), step)]

    def square(cards_home: int, floor: int) -> str:
        if cards_home <= floor:
            return _EMPTY
        held = min(cards_home - floor, _CARDS_PER_ROW)
        if floor + held > deal.alone.cards_home:
            return _HELPED
        return _FULL if held == _CARDS_PER_ROW else _PARTLY_FULL

    floors = reversed(range(0, len(DECK), _CARDS_PER_ROW))
    rows = ["".join(square(cards_home, floor) for cards_home in columns) for floor in floors]
    back = {min((moves - 1) // step, len(columns) - 1) for moves in deal.take_backs}
    under = "".join(_TAKEN_BACK if at in back else _STRAIGHT_ON for at in range(len(columns)))
    return [*rows, under] if back else rows
