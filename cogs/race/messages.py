"""A race's public messages: its scoreboard, and its result."""

from collections.abc import Iterator
from functools import partial

from bot.i18n import N_, Nn_, gettext, listing, ngettext, pgettext
from bot.model.findings import Difficulty
from bot.modes.race.scoreboard_picture import MOST_LINES, ScoreLine, draw_scoreboard
from bot.modes.race.values import Race, Racer, Scoreboard
from bot.modes.race.words import length, progress, race_title
from bot.presentation import words
from bot.presentation.words import clock
from bot.render.labels import legibly
from bot.render.lettering import drawn_name
from cogs.race.presses import CloseRace, JoinRace, OwnRaceTable, Rematch
from cogs.ui.buttons import GREEN, Button
from cogs.ui.reply import Attachment, Reply, lines
from cogs.ui.text import PRIVATE_PLAYER, bold, date_and_time, from_now, name, small

_LIST_ROOM, _PODIUM = 1200, 3
_CALLED_OFF = N_("A moderator has called this race off, so it has no result.")
_SAME_DEAL = {
    Difficulty.GENTLE: N_("The same gentle deal for everyone, each on a private table."),
    Difficulty.EASY: N_("The same easy deal for everyone, each on a private table."),
    Difficulty.MEDIUM: N_("The same medium deal for everyone, each on a private table."),
    Difficulty.HARD: N_("The same hard deal for everyone, each on a private table."),
    Difficulty.EXPERT: N_("The same expert deal for everyone, each on a private table."),
}
_SAME_DEALS = {
    Difficulty.GENTLE: Nn_(
        "The same {count} gentle deal for everyone, on a private table.",
        "The same {count} gentle deals for everyone, in turn, on private tables.",
    ),
    Difficulty.EASY: Nn_(
        "The same {count} easy deal for everyone, on a private table.",
        "The same {count} easy deals for everyone, in turn, on private tables.",
    ),
    Difficulty.MEDIUM: Nn_(
        "The same {count} medium deal for everyone, on a private table.",
        "The same {count} medium deals for everyone, in turn, on private tables.",
    ),
    Difficulty.HARD: Nn_(
        "The same {count} hard deal for everyone, on a private table.",
        "The same {count} hard deals for everyone, in turn, on private tables.",
    ),
    Difficulty.EXPERT: Nn_(
        "The same {count} expert deal for everyone, on a private table.",
        "The same {count} expert deals for everyone, in turn, on private tables.",
    ),
}


def scoreboard_reply(board: Scoreboard, can_attach: bool, can_reach: bool) -> Reply:
    """Return the scoreboard. It has counts only, and tells no card's place or move."""
    race, racers = board.race, board.racers
    title = race_title(race, race.ended)
    if race.ended:
        about = gettext(_CALLED_OFF) if race.called_off else gettext("This race is over.")
        buttons = [Button(gettext("Result"), JoinRace(race.id).id)]
    else:
        about = _terms(board)
        buttons = [
            Button(gettext("Join"), JoinRace(race.id).id, GREEN),
            Button(gettext("Close race"), CloseRace(race.id).id),
        ]
    drawn = can_attach and not (race.called_off or board.upcoming)
    image = _picture(race, _state(race), racers) if drawn else None
    undrawn = racers[MOST_LINES:] if image else racers
    listed = [] if race.called_off else _listed(undrawn, mark_done=not race.ended)
    text = lines(_call(race), bold(title), about, *listed, *map(small, _caveats(board, can_reach)))
    in_text = partial(scoreboard_reply, board, False, can_reach)
    return Reply(text, [buttons], image, private=False, in_text=in_text, news_in_picture=True)


def result_reply(
    board: Scoreboard, can_attach: bool = False, replay: Attachment | None = None
) -> Reply:
    """Return the result, with the winner's replay or, for a tournament, its podium."""
    race, racers = board.race, board.racers
    buttons = [Button(gettext("Rematch"), Rematch(race.id).id, GREEN)]
    if racers:
        buttons.append(Button(gettext("My game"), OwnRaceTable(race.id).id))
    title, listed = race_title(race, True), _listed(racers, mark_done=False)
    told = [gettext(_CALLED_OFF)] if race.called_off else [_verdict(board), *listed]
    image, deals = replay, ""
    if race.is_tournament:
        deals = gettext("Deals: {numbers}", numbers=listing([str(n) for n in race.deals], "unit"))
        podium = tuple(racer for racer in racers if racer.place <= _PODIUM)
        if can_attach and podium and not race.called_off:
            with legibly():
                state = gettext("Podium")
            image = _picture(race, state, podium)
    text, in_text = lines(bold(title), *told, small(deals)), partial(result_reply, board)
    return Reply(text, [buttons], image, private=False, in_text=in_text)


def _terms(board: Scoreboard) -> str:
    race = board.race
    if race.is_tournament:
        same = ngettext(*_SAME_DEALS[race.difficulty], len(race.deals))
        scoring = gettext(
            "Most cards home wins, then the least time. Breaks between deals are free."
        )
    else:
        same = gettext(_SAME_DEAL[race.difficulty])
        # Translators: {join} is the label of the Join button.
        scoring = gettext(
            "Most cards home wins, then the least time from your own {join}.",
            join=bold(gettext("Join")),
        )
    if not board.upcoming:
        # Translators: of a race. {when} is such as "in 5 minutes".
        ends = gettext("It ends {when}.", when=from_now(race.ends_at))
        return words.prose(same, scoring, ends)
    starts = gettext(
        # Translators: of a race. {date} has a time of day, and {when} is such as "in 2 hours".
        "It starts {date}, {when}, and is open for {length}.",
        date=date_and_time(race.starts_at),
        when=from_now(race.starts_at),
        length=length(race),
    )
    return lines(words.prose(same, scoring), starts)


def _caveats(board: Scoreboard, can_reach: bool) -> Iterator[str]:
    race, racers = board.race, board.racers
    if race.entrants > len(racers) and not race.called_off:
        yield gettext("A racer has deleted their data. What they had reached still counts.")
    if board.upcoming and not can_reach:
        yield gettext("I am not in this channel, so this may not change at the start. Join then.")
    elif not (can_reach or race.ended):
        yield gettext(
            "I am not in this channel, so I can update this only for 15 minutes after each Join. "
            "If no result comes at the end, press Join for it."
        )


def _call(race: Race) -> str:
    """Return who calls to an open race, and whom."""
    starter = name(race.starter_name or "")
    if race.ended:
        return ""
    if race.opponent_id:
        opponent = f"<@{race.opponent_id}>"
        if not starter:
            return gettext("{opponent}, you are challenged.", opponent=opponent)
        return gettext("{opponent}, {starter} challenges you.", opponent=opponent, starter=starter)
    if starter and race.rematch_of:
        return gettext("{starter} asks for a rematch.", starter=starter)
    return ""


@legibly()
def _state(race: Race) -> str:
    if race.ended:
        return pgettext("scoreboard", "Final")
    if race.is_tournament:
        return ngettext("{count} deal", "{count} deals", len(race.deals))
    return length(race)


def _picture(race: Race, state: str, racers: tuple[Racer, ...]) -> Attachment:
    with legibly():
        scores = [_score_line(racer) for racer in racers]
        png = draw_scoreboard(race_title(race, race.ended), state, scores, len(race.deals))
    told = words.prose(*map(_told, racers[:MOST_LINES])) or gettext("Nobody has joined yet.")
    return Attachment("scoreboard.png", png, told)


def _score_line(racer: Racer) -> ScoreLine:
    if not racer.name:
        return ScoreLine(racer.place, gettext("A private player"), None, "")
    drawn = drawn_name(racer.name, racer.username)
    return ScoreLine(racer.place, drawn, racer.cards_home, clock(racer.seconds))


def _told(racer: Racer) -> str:
    if not racer.name:
        return gettext("{place}. A private player.", place=racer.place)
    return gettext(
        "{place}. {name}: {home} home in {time}.",
        place=racer.place,
        name=words.isolated(racer.name),
        home=racer.cards_home,
        time=clock(racer.seconds),
    )


def _verdict(board: Scoreboard) -> str:
    # Those who have deleted their data are missing, and the others keep their places.
    match board.racers:
        case []:
            return gettext("Nobody is in this race, so it has no winner.")
        case [first, *_] if first.won:
            winner = name(first.name) if first.name else gettext("A private player")
            if board.race.is_tournament:
                return "🏆 " + gettext("{winner} wins the tournament.", winner=bold(winner))
            return "🏆 " + gettext("{winner} wins the race.", winner=bold(winner))
        case [first, *_] if first.place > 1:
            return gettext("First place went to a player who has since deleted their data.")
        case _ if board.race.entrants > 1:
            return gettext("It is a dead heat, so this race has no winner.")
    return gettext("A win needs someone to beat, so this race has no winner.")


def _listed(racers: tuple[Racer, ...], mark_done: bool) -> list[str]:
    rows: list[str] = []
    room = _LIST_ROOM
    for racer in racers:
        done = pgettext("racer", "done") if mark_done and racer.done else ""
        # A backslash keeps Discord from renumbering tied places as a list.
        row = words.joined(f"{racer.place}\\. {name(racer.name)}", progress(racer), done)
        row = row if racer.name else f"{racer.place}\\. {gettext(PRIVATE_PLAYER)}"
        if (room := room - len(row) - 1) < 0:
            more = ngettext(
                "and {count} more. Your own table has your place.",
                "and {count} more. Your own table has your place.",
                len(racers) - len(rows),
            )
            return [*rows, more]
        rows.append(row)
    return rows
