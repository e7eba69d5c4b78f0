"""What the daily says to a channel: a shared result, and the day's post."""

from functools import partial

from bot.engine.cards import DECK
from bot.model.players import Preferences
from bot.modes.daily.values import Daily, Day, Leaders, MorningPost, Period, Share
from bot.modes.daily.words import titled
from bot.presentation import words
from bot.presentation.scene import Scene
from bot.presentation.words import count
from bot.render.marks import Marks
from cogs.daily.standing_lines import day_score, server_streak, standing_line, who_is, with_help
from cogs.ui.buttons import GREEN, Button, Verb, button_id
from cogs.ui.reply import LONGEST_CONTENT, Reply, as_text, lines, picture
from cogs.ui.text import name

WATCH, REVIEW, PLAY = "watch", "review", "play"
_CALL_TO_PLAY = "One deal for everyone here, and it can be won. Your table is private."
_WATCHING_IS_HELP = " Watching the winner counts as help with that deal."
_PARTLY_FULL, _FULL, _HELPED, _EMPTY = "🟥🟧🟨", "🟩", "🟪", "⬜"
_TAKEN_BACK, _STRAIGHT_ON = "🔻", "➖"
_CARDS_PER_ROW, _CARDS_PER_SHADE = 13, 4
_MOST_COLUMNS, _COLUMN_STEP = 12, 5  # twelve squares fit across a phone


def leaderboard_button(day: Day) -> Button:
    """Return the button that opens a day's ranking."""
    return Button("Leaderboard", button_id(Verb.LEADERBOARD, Period.TODAY, 0, "open", day.number))


def invitation(day: Day) -> list[Button]:
    return [Button("Play", button_id(Verb.DAILY), GREEN), leaderboard_button(day)]


def shared_result(share: Share) -> Reply:
    """Return a result for the channel. It has counts only, and tells no card's place or move."""
    result, daily, take_backs = share.result, share.daily, sum(share.take_backs.values())
    over = words.against_par(result.moves - daily.par)
    text = lines(
        words.joined(
            f"**{name(share.player_name)}**", titled(daily.day, daily.layout.variant, daily.level)
        ),
        *_chart(share),
        words.joined(
            with_help(share.alone, result if result.assisted else None).capitalize(),
            f"{over} ({daily.par})" if result.won else f"par {daily.par}",
            f"{_TAKEN_BACK} {count(take_backs, 'take-back')}" if take_backs else "",
            f"🔥 {count(share.streak, 'day')}" if share.streak else "",
            "" if share.ranked else "unranked",
        ),
        f"-# {_legend(share)}{words.DAILY_PAR}",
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
    footer = words.joined(f"closes <t:{post.day.closes_at}:R>", server_streak(post.server_streak))
    yesterday = [_yesterday(post.yesterday)] if post.yesterday else []
    return lines(
        f"**{_title(post)}**",
        _CALL_TO_PLAY,
        table,
        *_so_far(players),
        *yesterday,
        *(standing_line(each, Period.YESTERDAY) for each in podium.listed),
        f"and {podium.more:,} more on the podium" if podium.more else "",
        _champions(post.champions),
        f"-# {footer}",
        f"-# {words.DAILY_PAR}{_WATCHING_IS_HELP if post.podium else ''}" if yesterday else "",
    )


def _title(post: MorningPost) -> str:
    return titled(post.day, post.layout.variant, post.level)


def _so_far(players: Leaders) -> list[str]:
    listed, more = players
    if not (listed or more):
        return []
    return [
        f"**{count(len(listed) + more, 'player')} so far**",
        *(words.joined(name(each.name), day_score(each)) for each in listed),
        f"and {more:,} more" if listed and more else "",
    ]


def _yesterday(daily: Daily) -> str:
    return f"**Yesterday** was {daily.layout.variant.name} deal {daily.deal}, par {daily.par}."


def _champions(champions: Leaders) -> str:
    listed, more = champions
    if not (listed and listed[0].score.achieved):
        return ""
    names = ", ".join(who_is(each) for each in listed)
    title = f"🏆 **Last week's champion{'s' if len(listed) > 1 else ''}:**"
    names += f" and {more:,} more" if more else ""
    if all(each.private for each in listed):
        return f"{title} {names}."
    return f"{title} {names}, with {count(listed[0].score.achieved, 'card')} home."


def _looking_back(post: MorningPost) -> list[Button]:
    if post.yesterday is None:
        return []
    labels = {WATCH: "Watch the winner", REVIEW: "Review my game", PLAY: "Play yesterday's deal"}
    return [
        Button(label, button_id(Verb.PAST_DAILY, post.yesterday.day.number, what))
        for what, label in labels.items()
        if post.podium or what != WATCH
    ]


def _moves_per_column(share: Share) -> int:
    return _COLUMN_STEP * -(-len(share.progress) // (_COLUMN_STEP * _MOST_COLUMNS))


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
    helped = f", {_HELPED} with help" if share.result.assisted else ""
    rows = f"{_CARDS_PER_ROW} to a row ({_PARTLY_FULL}{_FULL} as it fills{helped})"
    return f"Cards home, {rows}, and {_moves_per_column(share)} moves to a column. "
