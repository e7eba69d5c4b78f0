"""Fills a database with servers that have played in every way, as schema 6 held them.

Each server has a past of the same size, so more games means more servers.
"""

import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from itertools import count
from random import Random

from benchmarks.stored import WON_GAME
from bot.engine.game import pack_moves
from bot.engine.variants import DEFAULT_VARIANT, VARIANTS
from bot.model.findings import Difficulty
from bot.modes.daily import calendar
from bot.modes.daily.ranking_values import Period
from bot.modes.daily.values import Day
from bot.modes.learn import catalogue
from bot.solver.shipped import shipped_deals
from bot.store.migrate import LEDGER, migrations
from tests.e2e.winning import LINE

MEMBERS, FIRST_PLAYER = 20, 10
# For each member. A shared table has several, and counts here for the one who started it.
_GENTLE, _HARDER, _DAILIES, _RACES, _TABLES, _PUZZLES = 15, 10, 10, 5, 2, 8
GAMES_IN_A_SERVER = MEMBERS * (_GENTLE + _HARDER + _DAILIES + _RACES + _TABLES + _PUZZLES)
_RACERS, _AT_A_TABLE, _GENTLE_POOL = 10, 4, 500
_SCHEMA, _DAY, _PAR = 6, 86400, len(LINE)
_USUAL, _LINE = DEFAULT_VARIANT.key, pack_moves(LINE)


def store_clubs(location: str, games: int, server_id: int, channel_id: int) -> None:
    """The first server has these ids, and its members' ids run from `FIRST_PLAYER`."""
    with closing(sqlite3.connect(location)) as db, db:
        db.execute("PRAGMA cache_size = -200000")
        db.execute(f"CREATE TABLE {LEDGER} (version INTEGER PRIMARY KEY)")
        for version, script in enumerate(migrations()[:_SCHEMA], 1):
            db.executescript(";".join([*script, f"INSERT INTO {LEDGER} VALUES ({version})"]))
        ids = count(1)
        for number in range(games // GAMES_IN_A_SERVER):
            place = (next(ids), next(ids)) if number else (server_id, channel_id)
            _Club(db, ids, number, *place).store()
        for variant in VARIANTS.values():
            for deal in shipped_deals(variant, Difficulty.GENTLE):
                _study(db, variant.key, deal)


def _add(db: sqlite3.Connection, table: str, **row: object) -> None:
    db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def _study(db: sqlite3.Connection, variant: str, deal: int) -> None:
    found = {"verdict": "winnable", "par": _PAR, "most_home": 52, "proven": False, "line": _LINE}
    _add(db, "studies", variant=variant, deal=str(deal), **found)


class _Club:
    """One server's past. Every game has the same cards and the same win, whatever its number."""

    def __init__(self, db, ids, number: int, server_id: int, channel_id: int) -> None:
        self.db, self.ids, self.chance = db, ids, Random(number)
        self.server_id, self.channel_id = server_id, channel_id
        self.players = range(first := FIRST_PLAYER + number * MEMBERS, first + MEMBERS)
        self.now = int(time.time())
        self.long_ago = self.now - 3 * _DAY

    def store(self) -> None:
        settings = {"timezone": "UTC", "variant": _USUAL, "hour": 0, "post": False}
        _add(self.db, "servers", id=self.server_id, seen_at=self.now, **settings)
        for player in self.players:
            self._member(player)
            self._own_games(player)
            self._puzzles(player)
            for _ in range(_TABLES):
                self._shared_table(player)
        for _ in range(_RACES):
            for first in range(0, MEMBERS, _RACERS):
                self._race(self.players[first : first + _RACERS])
        self._dailies()

    def _member(self, player: int) -> None:
        chosen = dict.fromkeys(("autoplay", "four_colour", "text_table", "private"), False)
        _add(self.db, "players", id=player, **chosen)
        _add(self.db, "members", server_id=self.server_id, player_id=player, name=name_of(player))
        level = {"variant": _USUAL, "difficulty": "gentle", "chosen": False, "since": 0}
        _add(self.db, "levels", player_id=player, **level)

    def _own_games(self, player: int) -> None:
        for number in range(_GENTLE + _HARDER):
            variant = self.chance.choice([DEFAULT_VARIANT] * 6 + list(VARIANTS.values()))
            if number < _GENTLE:
                dealt = _dealt(variant.key, self._gentle(variant), "gentle")
            else:
                dealt = self._fresh(variant.key, "easy")
            self._counted("solo", player, dealt)
            if number % 3 == 0:
                helped = {"variant": variant.key, "deal": dealt["deal"], "player_id": player}
                sql = "INSERT OR IGNORE INTO helped_deals VALUES (:player_id, :variant, :deal)"
                self.db.execute(sql, helped)

    def _puzzles(self, player: int) -> None:
        shipped = list(catalogue.ratings(DEFAULT_VARIANT))
        rated = {"first_solved": True, "rating": 900.0, "deviation": 100.0, "solved_at": 1}
        for number, puzzle in enumerate(self.chance.sample(shipped, _PUZZLES), 1):
            dealt = {"variant": _USUAL, "origin": "exercise", "mode_state": str(puzzle)}
            self._game("puzzle", [player], dealt | {"status": "solved"})
            attempt = {"player_id": player, "puzzle_id": puzzle, "number": number}
            _add(self.db, "puzzle_attempts", **attempt, **rated)
        challenge = next(self.ids)
        sql = "INSERT OR IGNORE INTO challenges VALUES (?, ?, ?, ?)"
        if self.db.execute(sql, (challenge, self.channel_id, puzzle, player)).rowcount:
            taker = {"player_id": player, "name": name_of(player)}
            _add(self.db, "challengers", challenge_id=challenge, **taker)

    def _shared_table(self, starter: int) -> None:
        seated = {starter, *self.chance.sample(self.players, _AT_A_TABLE - 1)}
        game = self._game("together", seated, self._fresh(_USUAL, "easy"))
        place = {"server_id": self.server_id, "channel_id": self.channel_id}
        ended = {"under_way": False, "slips": 2, "last_slip": "", "last_turn_at": self.long_ago}
        _add(self.db, "shared_tables", game_id=game, seats_given=len(seated), **place, **ended)

    def _race(self, racers: range) -> None:
        race, deal = next(self.ids), self._gentle(DEFAULT_VARIANT)
        place = {"server_id": self.server_id, "channel_id": self.channel_id}
        terms = {"variant": _USUAL, "difficulty": "gentle", "deal": str(deal), "minutes": 15}
        ended = {"ends_at": self.long_ago, "ended": True, "announced": True}
        _add(self.db, "races", id=race, starter_id=racers[0], **place, **terms, **ended)
        for rank, player in enumerate(racers, 1):
            game = self._counted("race", player, _dealt(_USUAL, deal, "gentle"))
            ran = {"cards_home": 52, "seconds": 60 * rank, "place": rank, "won": rank == 1}
            _add(self.db, "racers", game_id=game, race_id=race, player_id=player, done=True, **ran)

    def _dailies(self) -> None:
        """Everyone has played each day but today, which has been dealt."""
        today, days_in = calendar.day_at(self.now, "UTC", None), defaultdict(int)
        for ago in range(_DAILIES, -1, -1):
            date, closes_at = today.date - timedelta(ago), today.closes_at - ago * _DAY
            day = Day(1 + _DAILIES - ago, date, "UTC", closes_at)
            dealt, key = self._fresh(_USUAL, "daily"), {"server_id": self.server_id}
            key["day"] = day.number
            when = {"date": date.isoformat(), "timezone": "UTC", "closes_at": closes_at}
            cards = {"variant": _USUAL, "deal": dealt["deal"], "layout": WON_GAME["layout"]}
            _add(self.db, "dailies", par=_PAR, posted=ago > 0, won=ago > 0, **key, **when, **cards)
            if ago:
                for player in self.players:
                    game = self._counted("daily", player, dealt)
                    _add(self.db, "attempts", game_id=game, player_id=player, ranked=True, **key)
                self._standings(date.isoformat(), days=1, moves=_PAR)
                for period in (Period.WEEK, Period.MONTH, Period.ALL_TIME):
                    days_in[calendar.period_key(period, day)] += 1
        for period, days in days_in.items():
            self._standings(period, days, moves=0)

    def _standings(self, period: str, days: int, moves: int) -> None:
        for rank, player in enumerate(reversed(self.players)):
            key = {"server_id": self.server_id, "player_id": player, "period": period}
            score = {"achieved": 52 * days, "unassisted": days, "moves": moves + rank}
            _add(self.db, "standings", days=days, **key, **score)

    def _gentle(self, variant) -> int:
        return self.chance.choice(shipped_deals(variant, Difficulty.GENTLE)[:_GENTLE_POOL])

    def _fresh(self, variant: str, origin: str) -> dict[str, str]:
        _study(self.db, variant, deal := 10**12 + next(self.ids))
        return _dealt(variant, deal, origin)

    def _game(self, mode: str, players, dealt: dict[str, str]) -> int:
        _add(self.db, "games", **WON_GAME | dealt | {"id": (game := next(self.ids)), "mode": mode})
        for number, player in enumerate(players):
            seat = {"number": number, "name": name_of(player), "server_id": self.server_id}
            _add(self.db, "seats", game_id=game, player_id=player, in_play=False, **seat)
        sent = {"channel_id": self.channel_id, "message_id": game, "token": "", "token_at": 1}
        _add(self.db, "messages", game_id=game, kind="table", ephemeral=True, **sent)
        return game

    def _counted(self, mode: str, player: int, dealt: dict[str, str]) -> int:
        game = self._game(mode, [player], dealt)
        listing = {"counts_from": game, "secret_until": 0, "planned": False}
        reached = {"cards_home": 52, "moves": _PAR, "assisted": True, "clean": False}
        known = {"verdict": "winnable", "par": _PAR}
        _add(
            self.db, "results", game_id=game, player_id=player, **dealt | listing | reached | known
        )
        return game


def name_of(player: int) -> str:
    return f"regular{player}"


def _dealt(variant: str, deal: int, origin: str) -> dict[str, str]:
    return {"variant": variant, "deal": str(deal), "origin": origin}
