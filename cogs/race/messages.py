"""A race's public messages: its scoreboard, and its result."""

from functools import partial

from bot.modes.race.values import Race, Racer, Scoreboard
from bot.modes.race.words import clock, progress, race_title
from bot.presentation import words
from bot.render.lettering import drawn_name
from bot.render.scoreboard import ScoreLine, draw_scoreboard
from cogs.ui.buttons import BLUE, GREEN, Button, Verb, button_id
from cogs.ui.reply import Attachment, Reply, lines
from cogs.ui.text import PRIVATE_PLAYER, name

_LIST_ROOM = 1200
_DEPARTED = "-# A racer has deleted their data. What they had reached still counts."
_CALLED_OFF = "A moderator has called this race off, so it has no result."
_NO_ACCESS = (
    "-# I am not in this channel, so I can update this only for 15 minutes after each Join. If no "
    "result comes at the end, press Join for it."
)


def scoreboard_reply(board: Scoreboard, can_attach: bool, can_reach: bool) -> Reply:
    """Return the scoreboard. It has counts only, and tells no card's place or move."""
    race, racers = board
    title = race_title(race, race.ended)
    if race.ended:
        about = _CALLED_OFF if race.called_off else "This race is over."
        buttons = [Button("Result", button_id(Verb.JOIN_RACE, race.id))]
    else:
        about = (
            f"The same {race.difficulty} deal for everyone, each on a private table. Most cards "
            f"home wins, then the least time from your own **Join**. It ends <t:{race.ends_at}:R>."
        )
        buttons = [
            Button("Join", button_id(Verb.JOIN_RACE, race.id), GREEN),
            Button("Close race", button_id(Verb.CLOSE_RACE, race.id)),
        ]
    listed, image = [] if race.called_off else _listed(racers, mark_done=not race.ended), None
    if can_attach and not race.called_off:
        scores = [_score_line(racer) for racer in racers]
        state = "Final" if race.ended else words.count(race.minutes, "minute")
        told = " ".join(map(_told, racers))
        png = draw_scoreboard(title, state, scores)
        image = Attachment("scoreboard.png", png, told or "Nobody has joined yet.")
    caveat = "" if can_reach or race.ended else _NO_ACCESS
    gone = _DEPARTED if race.entrants > len(racers) and not race.called_off else ""
    text = lines(_call(race), f"**{title}**", about, *listed, gone, caveat)
    in_text = partial(scoreboard_reply, board, False, can_reach)
    return Reply(text, [buttons], image, private=False, in_text=in_text)


def result_reply(board: Scoreboard, replay: Attachment | None = None) -> Reply:
    race, racers = board
    buttons = [Button("Rematch", button_id(Verb.REMATCH, race.id), BLUE)]
    if racers:
        buttons.append(Button("My game", button_id(Verb.RACE_TABLE, race.id)))
    title, listed = race_title(race, True), _listed(racers, mark_done=False)
    told = [_CALLED_OFF] if race.called_off else [_verdict(board), *listed]
    text, in_text = lines(f"**{title}**", *told), partial(result_reply, board)
    return Reply(text, [buttons], replay, private=False, in_text=in_text)


def _call(race: Race) -> str:
    """Return who calls to an open race, and whom."""
    starter = name(race.starter_name or "")
    if race.ended:
        return ""
    if race.opponent_id:
        challenge = f"{starter} challenges you" if starter else "you are challenged"
        return f"<@{race.opponent_id}>, {challenge}."
    return f"{starter} asks for a rematch." if starter and race.rematch_of else ""


def _score_line(racer: Racer) -> ScoreLine:
    if not racer.name:
        return ScoreLine(racer.place, "A private player", None, "")
    drawn = drawn_name(racer.name, racer.username)
    return ScoreLine(racer.place, drawn, racer.cards_home, clock(racer.seconds))


def _told(racer: Racer) -> str:
    if not racer.name:
        return f"{racer.place}. A private player."
    return f"{racer.place}. {words.isolated(racer.name)}: {progress(racer)}."


def _verdict(board: Scoreboard) -> str:
    # Those who have deleted their data are missing, and the others keep their places.
    match board.racers:
        case []:
            return "Nobody is in this race, so it has no winner."
        case [first, *_] if first.won:
            winner = name(first.name) if first.name else "A private player"
            return f"🏆 **{winner}** wins the race."
        case [first, *_] if first.place > 1:
            return "First place went to a player who has since deleted their data."
        case _ if board.race.entrants > 1:
            return "It is a dead heat, so this race has no winner."
    return "A win needs someone to beat, so this race has no winner."


def _listed(racers: tuple[Racer, ...], mark_done: bool) -> list[str]:
    rows: list[str] = []
    room = _LIST_ROOM
    for racer in racers:
        # A backslash keeps Discord from renumbering tied places as a list.
        done = "done" if mark_done and racer.done else ""
        row = words.joined(f"{racer.place}\\. {name(racer.name)}", progress(racer), done)
        row = row if racer.name else f"{racer.place}\\. {PRIVATE_PLAYER}"
        if (room := room - len(row) - 1) < 0:
            return [*rows, f"and {len(racers) - len(rows):,} more. Your own table has your place."]
        rows.append(row)
    return rows
