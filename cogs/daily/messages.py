"""What the daily says to a channel: a shared result, and the day's post."""

from functools import partial
from math import ceil

from bot.engine.cards import DECK
from bot.i18n import N_, gettext, listing, ngettext, number
from bot.model.players import Preferences
from bot.modes.daily.values import Daily, Day, Leaders, MorningPost, Period, Share
from bot.modes.daily.words import daily_title
from bot.presentation import words
from bot.presentation.scene import Scene
from bot.render.marks import Marks
from cogs.daily.presses import LookBack, ShowPage, WayBack
from cogs.daily.standing_lines import (
    closing,
    reached,
    score_label,
    server_streak,
    standing_line,
    who_is,
    with_help,
)
from cogs.ui.buttons import GREEN, Button
from cogs.ui.presses import PlayDaily
from cogs.ui.reply import LONGEST_CONTENT, Reply, as_text, lines, picture
from cogs.ui.text import bold, name, small

_WAYS_BACK: dict[WayBack, str] = {
    "watch": N_("Watch the winner"),
    "review": N_("Review my game"),
    "play": N_("Play yesterday's deal"),
}
# Translators: the key to a chart. {shades} are coloured squares, and {moves} is a multiple of 5.
_LEGEND = N_("Cards home, {cards} to a row ({shades} as it fills), and {moves} moves to a column.")
_LEGEND_WITH_HELP = N_(
    "Cards home, {cards} to a row ({shades} as it fills, {helped} with help), and {moves} moves to "
    "a column."
)
_PARTLY_FULL, _FULL, _HELPED, _EMPTY = "🟥🟧🟨", "🟩", "🟪", "⬜"
_TAKEN_BACK, _STRAIGHT_ON = "🔻", "➖"
_CARDS_PER_ROW, _CARDS_PER_SHADE = 13, 4
_MOST_COLUMNS, _COLUMN_STEP = 12, 5  # twelve squares fit across a phone


def leaderboard_button(day: Day) -> Button:
    """Return the button that opens a day's ranking."""
    return Button(gettext("Leaderboard"), ShowPage(Period.TODAY, 0, "open", day.number).id)


def invitation(day: Day) -> list[Button]:
    return [Button(gettext("Play"), PlayDaily().id, GREEN), leaderboard_button(day)]


def shared_result(share: Share) -> Reply:
    """Return a result for the channel. It has counts only, and tells no card's place or move."""
    daily = share.daily
    title = daily_title(daily.day, daily.layout.variant, daily.level)
    text = lines(
        words.joined(bold(name(share.player_name)), title),
        *_chart(share),
        _figures(share),
        small(_legend(share)),
    )
    return Reply(text, [invitation(daily.day)], private=False)


def morning_post(post: MorningPost, can_attach: bool = True) -> Reply:
    image = (
        picture(Scene(post.layout, Marks(), _title(post)), Preferences()) if can_attach else None
    )
    buttons = [invitation(post.day), _looking_back(post)]
    text, in_text = post_text(post, can_attach), partial(morning_post, post, False)
    return Reply(text, buttons, image, private=False, in_text=in_text)


def post_text(post: MorningPost, has_picture: bool = True) -> str:
    """Return the post's text. Names give way to counts where one message has no room for them."""
    players, podium = post.players, Leaders(post.podium, post.unnamed)
    table = "" if has_picture else as_text(post.layout)
    while len(text := _post_text(post, table, players, podium)) > LONGEST_CONTENT:
        if len(players.listed) >= len(podium.listed):
            players = Leaders(players.listed[:-1], players.more + 1)
        else:
            podium = Leaders(podium.listed[:-1], podium.more + 1)
    return text


def _post_text(post: MorningPost, table: str, players: Leaders, podium: Leaders) -> str:
    footer = words.joined(closing(post.day), server_streak(post.server_streak))
    unnamed = ngettext(
        "and {count} more on the podium", "and {count} more on the podium", podium.more
    )
    watching = gettext("Watching the winner counts as help with that deal.") if post.podium else ""
    return lines(
        bold(_title(post)),
        gettext("One deal for everyone here, and it can be won. Your table is private."),
        table,
        *_so_far(players),
        _yesterday(post.yesterday) if post.yesterday else "",
        *(standing_line(each, Period.YESTERDAY) for each in podium.listed),
        unnamed if podium.more else "",
        _champions(post.champions),
        small(footer),
        small(watching),
    )


def _title(post: MorningPost) -> str:
    return daily_title(post.day, post.layout.variant, post.level)


def _so_far(players: Leaders) -> list[str]:
    listed, more = players
    if not (listed or more):
        return []
    heading = ngettext("{count} player so far", "{count} players so far", len(listed) + more)
    return [
        bold(heading),
        *(words.joined(name(each.name), score_label(each)) for each in listed),
        ngettext("and {count} more", "and {count} more", more) if listed and more else "",
    ]


def _yesterday(daily: Daily) -> str:
    return gettext(
        "**Yesterday** was {variant} deal {deal}, par {par}.",
        variant=daily.layout.variant.name,
        deal=daily.deal,
        par=number(daily.par),
    )


def _champions(champions: Leaders) -> str:
    listed, more = champions
    if not (listed and listed[0].score.achieved):
        return ""
    title = ngettext("Last week's champion:", "Last week's champions:", len(listed))
    names = listing([who_is(each) for each in listed], "unit")
    if more:
        names = ngettext("{names} and {count} more", "{names} and {count} more", more, names=names)
    if all(each.private for each in listed):
        return f"🏆 **{title}** {names}."
    with_cards = ngettext(
        "{names}, with {count} card home.",
        "{names}, with {count} cards home.",
        listed[0].score.achieved,
        names=names,
    )
    return f"🏆 **{title}** {with_cards}"


def _looking_back(post: MorningPost) -> list[Button]:
    if post.yesterday is None:
        return []
    return [
        Button(gettext(label), LookBack(post.yesterday.day.number, way).id)
        for way, label in _WAYS_BACK.items()
        if post.podium or way != "watch"
    ]


def _figures(share: Share) -> str:
    """Return the line under the chart."""
    result, alone, par = share.result, share.alone, number(share.daily.par)
    won = ngettext("Won in {count} move", "Won in {count} moves", alone.moves)
    over = words.against_par(result.moves - share.daily.par)
    take_backs = sum(share.take_backs.values())
    taken_back = ngettext("{count} take-back", "{count} take-backs", take_backs)
    streak = ngettext("{count} day", "{count} days", share.streak)
    return words.joined(
        with_help(won if alone.won else reached(alone), alone, result),
        f"{over} ({par})" if result.won else gettext("par {par}", par=par),
        f"{_TAKEN_BACK} {taken_back}" if take_backs else "",
        f"🔥 {streak}" if share.streak else "",
        "" if share.ranked else gettext("not on the leaderboard"),
    )


def _moves_per_column(share: Share) -> int:
    return _COLUMN_STEP * ceil(len(share.progress) / (_COLUMN_STEP * _MOST_COLUMNS))


def _chart(share: Share) -> list[str]:
    """Return rows of squares: the cards home as the moves went by, over a row of take-backs."""
    progress, step = share.progress, _moves_per_column(share)
    if not progress:
        return []
    columns = [max(progress[at : at + step]) for at in range(0, len(progress), step)]

    def square(cards_home: int, floor: int) -> str:
        if cards_home <= floor:
            return _EMPTY
        held = min(cards_home - floor, _CARDS_PER_ROW)
        if floor + held > share.alone.cards_home:
            return _HELPED
        return _FULL if held == _CARDS_PER_ROW else _PARTLY_FULL[(held - 1) // _CARDS_PER_SHADE]

    floors = reversed(range(0, len(DECK), _CARDS_PER_ROW))
    rows = ["".join(square(cards_home, floor) for cards_home in columns) for floor in floors]
    back = {min((moves - 1) // step, len(columns) - 1) for moves in share.take_backs}
    under = "".join(_TAKEN_BACK if at in back else _STRAIGHT_ON for at in range(len(columns)))
    return [*rows, under] if back else rows


def _legend(share: Share) -> str:
    if not share.progress:
        return ""
    legend = _LEGEND_WITH_HELP if share.result.assisted else _LEGEND
    return gettext(
        legend,
        cards=_CARDS_PER_ROW,
        shades=_PARTLY_FULL + _FULL,
        helped=_HELPED,
        moves=number(_moves_per_column(share)),
    )
