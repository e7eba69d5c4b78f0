"""Reading how long it is until a race starts, as people type it."""

import re
import unicodedata

from bot.modes.race.refusals import DelayTooLong, NotADelay
from bot.modes.race.values import DAY_MINUTES, LONGEST_MINUTES

_MINUTES_IN = {"w": 7 * DAY_MINUTES, "d": DAY_MINUTES, "h": 60, "m": 1, "": 1}
# A comma before three digits may part thousands, and is left to be refused.
_PART = r"(\d+(?:\.\d+|,\d\d?)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?|$)"
_DELAY = re.compile(rf"(?:in )?(?:{_PART},? ?(?:and )?)+")


def read_delay(text: str) -> int:
    """Return the minutes in a text such as `45`, `2h30` or `1 day, 6 hours`."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if not _DELAY.fullmatch(text) or re.search(r"[wd][a-z]*\W*[\d.,]+$", text):  # as in 1d6
        raise NotADelay
    parts = re.findall(_PART, text)
    minutes = sum(float(count.replace(",", ".")) * _MINUTES_IN[unit[:1]] for count, unit in parts)
    if minutes > LONGEST_MINUTES:
        raise DelayTooLong
    return round(minutes)
