"""The day's post."""

from functools import partial

from bot.i18n import N_, gettext, ngettext, number, pgettext
from bot.model.players import Preferences
from bot.modes.daily.posts import MorningPost
from bot.modes.daily.ranking_values import Standing
from bot.modes.daily.words import daily_title
from bot.presentation import words
from bot.presentation.scene import Scene
from bot.render.labels import legibly
from bot.render.marks import Marks
from cogs.daily.buttons import deal_button, leaderboard_button, puzzles_button
from cogs.daily.presses import LookBack, SwitchPing, WayBack
from cogs.daily.standing_lines import closing, place_of
from cogs.ui.buttons import Button, leading
from cogs.ui.reply import Reply, as_text, lines, picture
from cogs.ui.start_buttons import learn_button
from cogs.ui.text import bold, name, role_link, small

_WAYS_BACK: dict[WayBack, str] = {
    "watch": N_("Watch the winner"),
    "review": N_("Review my game"),
    "play": N_("Play yesterday's"),
}


def morning_post(post: MorningPost, can_attach: bool = True) -> Reply:
    with legibly():
        scene = Scene(post.layout, Marks(), _title(post))
    image = picture(scene, Preferences()) if can_attach else None
    ways_in = leading(
        [puzzles_button(), deal_button(), learn_button(), leaderboard_button(post.day)]
    )
    text, in_text = post_text(post, can_attach), partial(morning_post, post, False)
    ping = [Button(gettext("Ping me daily"), SwitchPing().id)] if post.ping_role_id else []
    rows = [ways_in, [*_looking_back(post), *ping]]
    return Reply(
        text, rows, image, private=False, pinged_role_id=post.ping_role_id, in_text=in_text
    )


def post_text(post: MorningPost, has_picture: bool = True) -> str:
    leaders, others = post.players
    players = ngettext("{count} player", "{count} players", len(leaders) + others)
    more = ngettext("and {count} more", "and {count} more", post.unnamed)
    return lines(
        words.joined(bold(_title(post)), role_link(post.ping_role_id) if post.ping_role_id else ""),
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
        small(words.joined(words.short_date(post.day.date), closing(post.day))),
    )


def _title(post: MorningPost) -> str:
    return daily_title(post.day.date, post.layout.variant, post.level)


def _leader(standing: Standing) -> str:
    if standing.private:
        # Translators: one word that stands for the name of a player who plays in private.
        unnamed = pgettext("player", "*private*")
        return f"{place_of(standing)} {unnamed}"
    return words.joined(f"{place_of(standing)} {name(standing.name)}", number(standing.points))


def _looking_back(post: MorningPost) -> list[Button]:
    if post.yesterday is None:
        return []
    has_a_game = any(each.place == 1 and each.score.moves for each in post.podium)
    return [
        Button(gettext(label), LookBack(post.yesterday.day.number, way).id)
        for way, label in _WAYS_BACK.items()
        if has_a_game or way != "watch"
    ]
