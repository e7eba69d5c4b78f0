"""The daily's public words: a shared result, a leaderboard, the morning post."""

from bot.engine.cards import KING, Suit
from bot.model.dailies import Leaderboard, MorningPost, Period, Score, Standing
from bot.model.games import Result
from bot.model.players import Preferences
from bot.model.tables import Share
from bot.presentation import words
from bot.presentation.scene import Scene
from bot.presentation.words import count, short_date
from bot.render.marks import Marks
from cogs.buttons import BLUE, GREEN, GREY, Button, Verb, button_id, page_buttons
from cogs.reply import Reply, illustrate, lines
from cogs.table_buttons import leaderboard_button
from cogs.text import name

_SQUARES = {Suit.HEARTS: "🟥", Suit.CLUBS: "🟩", Suit.DIAMONDS: "🟦", Suit.SPADES: "🟪"}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_HEADINGS = {Period.WEEK: "This week", Period.MONTH: "This month", Period.ALL_TIME: "All time"}
_CALL_TO_PLAY = "One deal for everyone here, and it can be won. Your table is private."
_INVITATION = [[Button("Play", button_id(Verb.DAILY), GREEN), leaderboard_button()]]


def shared_result(share: Share) -> Reply:
    """Counts only: nothing here tells a card's place or a move."""
    result = share.result
    par = f"{words.against_par(result.moves - share.daily.par)} ({share.daily.par})"
    text = lines(
        f"**{name(share.player_name)}** · Daily · {short_date(share.daily.day.date)}",
        *(
            f"{suit.symbol}\ufe0f {_SQUARES[suit] * rank}{'⬜' * (KING - rank)}"
            for suit, rank in zip(Suit, share.foundations, strict=True)
        ),
        words.joined(
            words.result_words(result).capitalize(),
            par if result.won else f"{count(result.moves, 'move')}, par {share.daily.par}",
            f"🔥 {count(share.streak, 'day')}" if share.streak else "",
            "" if share.ranked else "unranked",
        ),
    )
    return Reply(text, _INVITATION, private=False)


def leaderboard_reply(board: Leaderboard) -> Reply:
    period = board.period
    heading = _HEADINGS.get(period) or f"{period.capitalize()}, {short_date(board.day.date)}"
    rows = [_row(standing, period, standing == board.own) for standing in board.standings]
    if board.own is None:
        rows.append("You have no result here." if rows else "No results.")
    elif board.own not in board.standings:
        rows += ["…", _row(board.own, period, own=True)]
    footer = words.joined(
        f"par {board.par}" if board.par else "",
        f"closes <t:{board.day.closes_at}:R>" if period is Period.TODAY else "",
        _server_streak(board.server_streak),
        f"page {board.page + 1} of {board.pages}" if board.pages > 1 else "",
    )
    periods = [
        Button(
            p.capitalize(), button_id(Verb.LEADERBOARD, p, 0, "tab"), BLUE if p is period else GREY
        )
        for p in Period
    ]
    pages = page_buttons(board.page, board.pages, Verb.LEADERBOARD, period)
    text = lines(f"**Daily leaderboard · {heading}**", *rows, footer and f"-# {footer}")
    return Reply(text, [periods[:2], periods[2:], pages])


def morning_post(post: MorningPost) -> Reply:
    title = words.daily_title(post.day.date, post.layout.variant)
    _, picture = illustrate(Scene(post.layout, Marks(), title), Preferences(), can_attach=True)
    digest = []
    if yesterday := post.yesterday:
        deal = f"{yesterday.layout.variant.name} deal {yesterday.deal}, par {yesterday.par}"
        digest = [f"Yesterday was {deal}.", *(_row(s, Period.YESTERDAY) for s in post.podium)]
    if post.unnamed:
        digest.append(f"and {post.unnamed:,} more with the same result")
    footer = words.joined(f"closes <t:{post.day.closes_at}:R>", _server_streak(post.server_streak))
    return Reply(
        lines(f"**{title}**", _CALL_TO_PLAY, *digest, f"-# {footer}"), _INVITATION, picture, False
    )


def _row(standing: Standing, period: Period, own: bool = False) -> str:
    # A backslash keeps Discord from renumbering tied places as a list.
    medal = _MEDALS.get(standing.place) if standing.score.achieved else None
    place = medal or f"{standing.place}\\."
    who = f"**{name(standing.name)}** (you)" if own else name(standing.name)
    streak = f"🔥 {standing.streak}" if standing.streak else ""
    return words.joined(f"{place} {who}", _score(standing.score, period), streak)


def _score(score: Score, period: Period) -> str:
    if period.one_day:
        result = Result(score.achieved, score.moves, assisted=not score.unassisted)
        return words.joined(
            words.result_words(result), "" if result.won else count(score.moves, "move")
        )
    if not score.achieved:
        return "no wins"
    wins = f"{count(score.achieved, 'win')}, {score.unassisted:,} unassisted"
    return words.joined(wins, words.against_par(score.moves))


def _server_streak(days: int) -> str:
    return f"server streak 🔥 {count(days, 'day')}" if days else ""
