"""A table as a Discord message."""

from bot.model.dailies import LATE_SECONDS
from bot.model.tables import Selected, Table
from bot.presentation import rules, words
from bot.presentation.scene import table_scene
from bot.presentation.table import narration, status
from cogs.reply import Reply, illustrate, lines
from cogs.table_buttons import table_buttons
from cogs.text import code_block, name, plain

_PLAN_ROOM = 1000
_MOVES_PER_LINE = 4
_HOW_TO_PLAN = (
    "-# Write the whole game before a card is touched: `/move 3 f, 2 7` adds to the list. **Play "
    "it** runs the list once, as far as it is legal."
)


def table_reply(table: Table, player_name: str, can_attach: bool) -> Reply:
    text_table, picture = illustrate(table_scene(table), table.record.preferences, can_attach)
    text = lines(
        f"**{name(player_name)}** · {words.title(table.record, table.now)}",
        *map(plain, narration(table)),
        text_table,
        _plan(table.record.planned_moves) if table.record.planning else "",
        f"-# {words.joined(status(table), _daily_status(table))}",
        _how_to(table),
    )
    return Reply(text, table_buttons(table), picture, table.record.private)


def _daily_status(table: Table) -> str:
    record = table.record
    if record.daily is None or record.is_expired(table.now):
        return ""
    closes_at = record.daily.day.closes_at
    if record.is_open_daily(table.now):
        return words.joined("" if record.ranked else "unranked", f"closes <t:{closes_at}:R>")
    if record.won:
        return "the ranking has closed"
    until = f"<t:{closes_at + LATE_SECONDS}:t>"
    return f"the ranking has closed, but a win until {until} keeps your streak"


def _how_to(table: Table) -> str:
    if table.record.planning:
        return "" if table.record.plan else _HOW_TO_PLAN
    if isinstance(table.news, Selected):
        return "-# Tap a green button."
    if table.record.result or table.ending:
        return ""
    typed, meaning = rules.example(table.position)
    return (
        f"-# Tap a blue button, or type where from and where to: `/move {typed}` plays {meaning}. "
        f"{rules.in_a_line(table.record.variant)} `/help` has more."
    )


def _plan(moves: list[str]) -> str:
    """The list, each line numbered by its first move. A long one shows its end."""
    rows = [
        f"{start + 1:>3}. {', '.join(moves[start : start + _MOVES_PER_LINE])}"
        for start in range(0, len(moves), _MOVES_PER_LINE)
    ]
    text = "\n".join(rows)
    if len(text) > _PLAN_ROOM:
        text = "(Edit list shows it all)\n" + text[-_PLAN_ROOM:].partition("\n")[2]
    return code_block(text) if text else ""
