"""Statistics and history as lines of text."""

from collections.abc import Iterator
from datetime import UTC, datetime

from bot.engine.cards import DECK
from bot.i18n import gettext, ngettext, number, percent, pgettext
from bot.model.history import PastGame
from bot.model.labels import origin_heading, toward_next_level, your_level
from bot.model.stats import Statistics, Tally
from bot.presentation import words

_BAND = 13


def statistics_lines(stats: Statistics) -> list[str]:
    """Return everything that the picture shows, as text."""
    level = (
        [words.joined(your_level(stats.level), toward_next_level(stats.progress))]
        if stats.level
        else []
    )
    lines = [*level, _headline(stats.total)]
    if stats.total.games:
        lines += _breakdown(stats)
    if stats.total.wins:
        lines.append(_bests(stats))
    lines += [line for section in stats.sections for line in section.lines()]
    if stats.unwinnable:
        lines.append(
            ngettext(
                "Not counted: {count} game that could never be won.",
                "Not counted: {count} games that could never be won.",
                stats.unwinnable,
            )
        )
    return lines


def history_line(game: PastGame, mode_label: str) -> str:
    """Return a finished game as a line of labels, among them any that its mode has."""
    return words.joined(
        words.short_date(game.day or datetime.fromtimestamp(game.ended_at, UTC).date()),
        game.variant.name,
        words.level(game.origin),
        mode_label,
        # Translators: stands for a deal's number while others can still play that deal.
        pgettext("past game", "still open")
        if game.deal is None
        else pgettext("past game", "deal {deal}", deal=game.deal),
        words.result_words(game.result),
        # Translators: won with no help, undo or retry.
        pgettext("past game", "no undo") if game.clean else "",
        pgettext("past game", "never winnable") if game.unwinnable else "",
    )


def _headline(total: Tally) -> str:
    games = ngettext("{count} game", "{count} games", total.games)
    wins = ngettext("{count} win", "{count} wins", total.wins)
    # Translators: such as "4 games, 1 win (25%)."
    return gettext(
        "{games}, {wins} ({rate}).", games=games, wins=wins, rate=percent(total.win_rate)
    )


def _breakdown(stats: Statistics) -> list[str]:
    return [
        gettext(
            "Unassisted: {unassisted}. With no undo: {clean}. In a row: {current}.",
            current=number(stats.streak.current),
            unassisted=number(stats.total.unassisted),
            clean=number(stats.total.clean),
        ),
        words.joined(*(_group(key.name, tally) for key, tally in stats.by_variant.items())),
        words.joined(
            *(_group(origin_heading(key), tally) for key, tally in stats.by_difficulty.items())
        ),
        gettext("Cards home: {bands}", bands=words.joined(*_bands(stats.cards_home))),
    ]


def _bests(stats: Statistics) -> str:
    highest, over_par = stats.highest_level_won, stats.best_against_par
    bests = words.joined(
        words.move_count(stats.fewest_moves) if stats.fewest_moves else "",
        "" if over_par is None else words.against_par(over_par),
        ngettext("{count} win in a row", "{count} wins in a row", stats.streak.best),
        gettext("won at {level}", level=words.level(highest)) if highest else "",
    )
    return gettext("Personal bests: {bests}", bests=bests)


def _group(name: str, tally: Tally) -> str:
    # Translators: {group} is a variant or a difficulty.
    return gettext("{group}: won {wins} of {games} ({rate})", group=name, **tally_figures(tally))


def tally_figures(tally: Tally) -> dict[str, str]:
    """Return the values of the placeholders `wins`, `games` and `rate`."""
    return {
        "wins": number(tally.wins),
        "games": number(tally.games),
        "rate": percent(tally.win_rate),
    }


def _bands(histogram: tuple[int, ...]) -> Iterator[str]:
    for low in range(0, len(DECK), _BAND):
        games = number(sum(histogram[low : low + _BAND]))
        # Translators: how many games ended with from {low} to {high} cards home.
        yield gettext("{low}–{high}: {games}", low=low, high=low + _BAND - 1, games=games)
    # Translators: how many games ended with all the cards home.
    yield gettext("{cards}: {games}", cards=len(DECK), games=number(histogram[-1]))
