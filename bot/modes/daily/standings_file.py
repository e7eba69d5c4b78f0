"""A ranking as a CSV file."""

import csv
import io
import re
from collections.abc import Iterable

from bot.modes.daily.values import Standing

_COLUMNS = ("place", "name", "points", "days", "streak")
# A spreadsheet reads these as a formula, a number, a date or a truth value, quoted or not.
_NOT_TEXT = re.compile(r"[\W\d_]|(true|false)$|\w{3,9}\.?[ /-]+\d", re.IGNORECASE)


def standings_csv(standings: Iterable[Standing]) -> bytes:
    """Return a row for each standing. A private player's has only the place."""
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(_COLUMNS)
    for each in standings:
        name = f"'{each.name}" if _NOT_TEXT.match(each.name) else each.name
        figures = ("",) * 4 if each.private else (name, each.points, each.days, each.streak)
        rows.writerow((each.place, *figures))
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file with no mark for a legacy one
