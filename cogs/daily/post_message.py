"""The day's post."""

from functools import partial

from bot.i18n import N_, gettext, listing, ngettext, number
from bot.model.players import Preferences
from bot.modes.daily.values import Leaders, MorningPost, Standing
from bot.modes.daily.words import daily_title
from bot.presentation import words
from bot.presentation.scene import Scene
from bot.render.marks import Marks
from cogs.daily.buttons import deal_button, leaderboard_button, puzzles_button
from cogs.daily.presses import LookBack, WayBack
from cogs.daily.standing_lines import closing, place_of, who_is
from cogs.ui.buttons import Button, leading
from cogs.ui.reply import Reply, as_text, lines, picture
from cogs.ui.start_buttons import learn_button
from cogs.ui.text import bold, small

_WAYS_BACK: dict[WayBack, str] = {
    "watch": N_("Watch the winner"),
    "review": N_("Review my game"),
    "play": N_("Play yesterday's"),
}


def morning_post(post: MorningPost, can_attach: bool = True) -> Reply:
    scene = Scene(post.layout, Marks(), _title(post))
    image = picture(scene, Preferences()) if can_attach else None
    ways_in = leading(
        [puzzles_button(), deal_button(), learn_button(), leaderboard_button(post.day)]
    )
    text, in_text = post_text(post, can_attach), partial(morning_post, post, False)
    return Reply(text, [ways_in, _looking_back(post)], image, private=False, in_text=in_text)


def post_text(post: MorningPost, has_picture: bool = True) -> str:
    leaders, others = post.players
    players = ngettext("{count} player", "{count} players", len(leaders) + others)
    more = ngettext("and {count} more", "and {count} more", post.unnamed)
    return lines(
        bold(_title(post)),
        gettext(
            "Solitaire with every card face up: three quick puzzles and one deal, "
            "scored out of 100."
        ),
        "" if has_picture else as_text(post.layout),
        words.joined(bold(gettext("Today")), players) if leaders or others else "",
        *map(_leader, leaders),
        bold(gettext("Yesterday")) if post.podium else "",
        *map(_leader, post.podium),
        more if post.unnamed else "",
        _champions(post.champions),
        small(words.joined(words.short_date(post.day.date), closing(post.day))),
    )


def _title(post: MorningPost) -> str:
    return daily_title(post.day.date, post.layout.variant, post.level)


def _leader(standing: Standing) -> str:
    points = "" if standing.private else number(standing.points)
    return words.joined(f"{place_of(standing)} {who_is(standing)}", points)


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
    with_points = ngettext(
        "{names}, with {count} point.",
        "{names}, with {count} points.",
        listed[0].score.achieved,
        names=names,
    )
    return f"🏆 **{title}** {with_points}"


def _looking_back(post: MorningPost) -> list[Button]:
    if post.yesterday is None:
        return []
    has_a_game = any(each.place == 1 and each.score.moves for each in post.podium)
    return [
        Button(gettext(label), LookBack(post.yesterday.day.number, way).id)
        for way, label in _WAYS_BACK.items()
        if has_a_game or way != "watch"
    ]
