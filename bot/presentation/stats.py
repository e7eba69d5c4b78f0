"""Statistics and history as lines of text."""

from collections.abc import Iterator
from datetime import UTC, datetime

from bot.engine.cards import DECK
from bot.i18n import gettext, ngettext, number, percent, pgettext
from bot.model.history import PastGame
from bot.model.labels import origin_heading
from bot.model.stats import Statistics, Tally
from bot.presentation import words

_BAND = 13


def statistics_lines(stats: Statistics) -> list[str]:
    """Return everything that the picture shows, as text."""
    lines = [_headline(stats.total)]
    if stats.total.games:
        lines += _breakdown(stats)
    if stats.best_against_par is not None:
        over = words.against_par(stats.best_against_par)
        best = gettext("Best win: {against_par}.", against_par=over)
        lines.append(words.prose(best, gettext(words.PAR)))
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
        pgettext("past game", "clean") if game.clean else "",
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
            "Unassisted wins (no hint or review): {unassisted}. "
            "Clean (no undo or retry either): {clean}.",
            unassisted=number(stats.total.unassisted),
            clean=number(stats.total.clean),
        ),
        gettext(
            "Streak: {current}. Best streak: {best}.",
            current=number(stats.streak.current),
            best=number(stats.streak.best),
        ),
        words.joined(*(_group(key.name, tally) for key, tally in stats.by_variant.items())),
        words.joined(
            *(_group(origin_heading(key), tally) for key, tally in stats.by_difficulty.items())
        ),
        gettext("Cards home: {bands}", bands=words.joined(*_bands(stats.cards_home))),
    ]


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
