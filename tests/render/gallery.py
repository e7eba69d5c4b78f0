"""A picture of every kind, with the longest words that it can have in the spoken language."""

from dataclasses import replace
from datetime import date
from functools import partial

from bot.engine.cards import CARD_BY_CODE
from bot.engine.deals import LAST_DEAL, deal
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.i18n import day_and_month, gettext, ngettext, pgettext
from bot.model.findings import Difficulty
from bot.model.games import Origin
from bot.model.levels import Progress
from bot.model.stats import Statistics, Streak, Tally
from bot.modes.daily.recap_picture import Mention, Step, draw_recap
from bot.modes.daily.stats import DailyCalendar
from bot.modes.daily.values import DayState
from bot.modes.daily.words import daily_title
from bot.modes.learn.stats import PuzzleStats
from bot.modes.learn.syllabus import ALL_LESSONS
from bot.modes.plan.stats import PlanStats
from bot.modes.race.scoreboard_picture import ScoreLine, draw_scoreboard
from bot.modes.race.stats import RaceStats
from bot.presentation import words
from bot.presentation.words import joined
from bot.render.animation import animate
from bot.render.help import draw_help
from bot.render.labels import Victory
from bot.render.lettering import width_of
from bot.render.marks import Marks
from bot.render.stats import draw_stats
from bot.render.table import draw_table

DEALT = deal(DEFAULT_VARIANT, 1)
WON = replace(DEALT, rows=((),) * 8, foundations=(13,) * 4)
TODAY = date(2026, 9, 30)
LEVELS = [level for level in Difficulty if level is not Difficulty.ANY]
BANNERS = ("Day closed", "Not quite", "Plan played", "Race over", "Not solved", "Out of time")
HEADLINES = ("VICTORY!", "UNDER PAR!", "WITHOUT HELP!", "FIRST WIN!")
NEW = Statistics("Ann", Tally(), {}, {}, {}, Streak(), None, (0,) * 53, 0)
TALLY = Tally(4210, 2730, 1900, 640)
SEASONED = Statistics(
    name="山田 Zoë Жук",
    total=TALLY,
    by_variant=dict.fromkeys(VARIANTS.values(), Tally(210, 130)),
    by_difficulty={origin: Tally(25, 25) for origin in Origin if origin is not Origin.EXERCISE},
    apart={},
    streak=Streak(4, 19),
    best_against_par=0,
    cards_home=(1480, *[0] * 51, 2730),
    unwinnable=31,
    sections=(
        PuzzleStats(1534, (1420, 1534), 1200, 900, 4),
        DailyCalendar(TODAY, {TODAY: DayState.KEPT}, Streak(1, 11)),
        PlanStats(Tally(70, 15), 52),
        RaceStats(70, 15, None),
    ),
    fewest_moves=77,
    level=Difficulty.MEDIUM,
    progress=Progress(2, Difficulty.EXPERT),
)


def pictures():
    """Return a call that draws each picture, by its name."""
    variant = max(VARIANTS.values(), key=lambda each: width_of(each.name, 25))
    dealt = words.deal_title(variant, LAST_DEAL)
    daily = widest(daily_title(TODAY, variant, level) for level in LEVELS)
    race = gettext("Race {number} of {deals}", number=2, deals=5)
    lesson = joined(
        gettext("Lesson {number} of {total}", number=10, total=12),
        widest(gettext(each.title) for each in ALL_LESSONS),
    )
    score = joined(words.move_count(125), words.against_par(25), gettext(words.ASSISTED))
    won = Victory(widest(map(gettext, HEADLINES)), score, 1)
    table, target = partial(draw_table, DEALT), CARD_BY_CODE["TH"]
    return {
        "table": partial(table, title=joined(race, dealt), banner=widest(map(gettext, BANNERS))),
        "daily": partial(table, title=joined(daily, gettext("Deal {deal}", deal=LAST_DEAL))),
        "card to bring": partial(table, Marks(target=target, moves_left=10), title=lesson),
        "row to empty": partial(table, Marks(moves_left=10)),
        "victory": partial(draw_table, WON, title=dealt, won=won),
        "replay": partial(animate, WON, [], title=dealt),
        "help": draw_help,
        "statistics": partial(draw_stats, SEASONED),
        "no statistics": partial(draw_stats, NEW),
        "scoreboard": partial(_scoreboard, joined(pgettext("title", "Race"), dealt), 12),
        "empty scoreboard": partial(_scoreboard, pgettext("title", "Tournament"), 0),
        "recap": _recap,
    }


def widest(texts):
    return max(texts, key=lambda text: width_of(text, 25))


def _scoreboard(title, racers):
    lines = [ScoreLine(1, gettext("A private player"), None, "")]
    lines += [ScoreLine(place, "さくら", 52 - place, "14:07") for place in range(2, racers + 1)]
    state = widest(
        [pgettext("scoreboard", "Final"), ngettext("{count} minute", "{count} minutes", 45)]
    )
    return draw_scoreboard(title, state, lines[:racers])


def _recap():
    points = ngettext("{count} point", "{count} points", 1250)
    names = ("Zoë", gettext("A private player"), "山田太郎")
    titles = map(gettext, ("Most improved", "Best newcomer", "Longest streak"))
    return draw_recap(
        joined("Alleys", gettext("The week of {date}", date=day_and_month(TODAY))),
        ngettext("{count} player", "{count} players", 1200),
        [Step(place, name, points) for place, name in enumerate(names, 1)],
        [Mention(title, "Margarethe", points) for title in titles],
    )
