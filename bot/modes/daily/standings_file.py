"""A ranking as a CSV file."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from bot.modes.daily.ranking_values import Standing

_COLUMNS = ("place", "name", "points", "days", "streak")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# These begin with a letter, and still may be read as a truth value or, in any language, a date.
_A_VALUE = re.compile(
    rf"true|false|(({_MONTHS})[a-z]*|\w{{3,9}}[ ./-]+)\d[\d ,./:-]*", re.IGNORECASE
)
# Where a semicolon is the usual separator, a spreadsheet begins a cell there, whatever the quotes.
_INNER_FORMULA = re.compile(r"""(?<=[;\t\r\n])(?=[\s"]*[=+@-])""")


def standings_csv(standings: Iterable[Standing]) -> bytes:
    """Return a row for each standing. A private player's has only the place."""
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(_COLUMNS)
    for each in standings:
        shown = (_as_text(each.name), each.points, each.days, each.streak)
        rows.writerow((each.place, *(("",) * len(shown) if each.private else shown)))
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file with no mark for a legacy one


def _as_text(name: str) -> str:
    """Return a name, with an apostrophe wherever a spreadsheet would see anything but text."""
    # Quotes do not keep a cell from being read as a formula or a number. "So" has the emoji.
    begins_as_text = all(unicodedata.category(c).startswith(("L", "So", "Pc")) for c in name[:1])
    mark = "" if begins_as_text and not _A_VALUE.fullmatch(name) else "'"
    return mark + _INNER_FORMULA.sub("'", name)
