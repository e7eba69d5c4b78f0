"""Time zones as people type them: a city, a country, an abbreviation or an offset."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from zoneinfo import ZoneInfo

from bot.engine.keyboards import advice_on_letters, plain
from bot.i18n import clock_time, gettext
from bot.modes.daily.setup_refusals import NoZoneAtOffset, SeveralZones, UnknownZone
from bot.modes.daily.zone_names import USUAL_ZONES, Meaning, meanings, ranked_zones, searchable
from bot.service.cities import city_zones

_MOST_SUGGESTIONS = 25
_MOST_NAMED = 6
_FIXED_HOURS = range(-12, 15)
_OFFSET = re.compile(
    r"(?P<etc>etc/)?(?:utc|gmt)?(?P<sign>[-+])(?P<hours>[0-9]{1,2}?)"
    r"(?:[:.]?(?P<minutes>[0-5][0-9])|[.,](?P<fraction>0|5|75))?h?"
)


def read_timezone(text: str, now: int) -> str:
    """The IANA name of the zone that the text means."""
    meaning = _meaning(text, now)
    if meaning and meaning.certain:
        return meaning.zones[0]
    zones = suggest_timezones(text, now)[:_MOST_NAMED]
    if meaning:
        raise SeveralZones(text=text, zones=zones)
    if _offset(_name(text)) is not None:
        raise NoZoneAtOffset(text=text, zones=zones)
    look_alike = advice_on_letters(text) if re.search("[A-Za-z]", text) else None
    raise UnknownZone(text=text, zones=zones if searchable(text) else [], look_alike=look_alike)


def suggest_timezones(text: str, now: int) -> list[str]:
    """The zones that the text may mean, or be the start of, the likeliest first."""
    meaning, wanted = _meaning(text, now), searchable(_name(text))
    zones = list(meaning.zones) if meaning else []
    if not zones and not wanted:
        zones = list(USUAL_ZONES)
    elif _offset(_name(text)) is None:
        alike = _zones_like(wanted, _year(now), misspelt=not zones) if len(zones) < 2 else []
        zones += [*city_zones().get(wanted, ()), *alike]
    return list(dict.fromkeys(zones))[:_MOST_SUGGESTIONS]


def describe_timezone(zone: str, now: int) -> str:
    """`Europe/Istanbul · 14:05 (UTC+3)`, which `read_timezone` reads back."""
    moment = datetime.fromtimestamp(now, ZoneInfo(zone))
    sign, hours, minutes = f"{moment:%z}"[0], int(f"{moment:%z}"[1:3]), f"{moment:%z}"[3:5]
    offset = f"UTC{sign}{hours}" + ("" if minutes == "00" else f":{minutes}")
    time = clock_time(moment)
    if zone.startswith("Etc/"):  # their names have the opposite sign: Etc/GMT-2 is UTC+2
        # Translators: the time now, in a zone that has no summer time.
        return " · ".join((offset, gettext("{time} (all year)", time=time)))
    return f"{zone} · {time} ({offset})"


def _meaning(text: str, now: int) -> Meaning | None:
    name = _name(text)
    offset = _offset(name)
    if offset is None:
        wanted = searchable(name)
        if known := meanings(_year(now)).get(wanted):
            return known
        return Meaning(city_zones()[wanted][:1]) if wanted in city_zones() else None
    zones = [
        zone
        for zone, clock in ranked_zones().items()
        if datetime.fromtimestamp(now, clock).utcoffset() == offset
    ]
    hours, rest = divmod(offset, timedelta(hours=1))
    if hours and hours in _FIXED_HOURS and not rest:
        zones.insert(0, f"Etc/GMT{-hours:+}")  # an offset does not say whose summer time to keep
    return Meaning(tuple(zones)) if zones else None


def _name(text: str) -> str:
    """The text without the time that `describe_timezone` adds."""
    return unicodedata.normalize("NFKC", text).partition("·")[0]


def _offset(name: str) -> timedelta | None:
    match = _OFFSET.fullmatch(re.sub(r"[\s()`'\"]", "", plain(name).lower()).rstrip("."))
    if not match:
        return None
    hours = float(f"{match['hours']}.{match['fraction'] or 0}")
    offset = timedelta(hours=hours, minutes=int(match["minutes"] or 0))
    return offset if (match["sign"] == "+") != bool(match["etc"]) else -offset


def _zones_like(wanted: str, year: int, misspelt: bool) -> list[str]:
    """By names that begin with the text, then that hold it, and failing those by near misses."""
    known, cities = meanings(year), city_zones()
    rank = {zone: number for number, zone in enumerate(ranked_zones())}
    names = [name for name in known if f" {wanted}" in f" {name}"]
    names.sort(key=lambda name: rank[known[name].zones[0]])
    names += [name for name in cities if name.startswith(wanted)]
    names.sort(key=lambda name: not name.startswith(wanted))
    if misspelt and not names:
        names = _near_misses(wanted, known)
    likeliest = [(known[name].zones if name in known else cities[name])[0] for name in names]
    doubtful = [known[name] for name in names if name in known and not known[name].certain]
    return likeliest + [zone for meaning in doubtful for zone in meaning.zones]


def _near_misses(wanted: str, known: Iterable[str]) -> list[str]:
    """Names that are spelt much like the text, or stand in it as in `Seattle, WA`."""
    # To compare the spelling of every city would hold up the event loop.
    names = dict.fromkeys([*known, *(name for name in city_zones() if name[0] == wanted[0])])
    within = [name for name in names if len(name) > 3 and f" {name} " in f" {wanted} "]
    within.sort(key=lambda name: (wanted.index(name), -len(name)))
    return get_close_matches(wanted, names, cutoff=0.8) + within


def _year(now: int) -> int:
    return datetime.fromtimestamp(now, UTC).year
