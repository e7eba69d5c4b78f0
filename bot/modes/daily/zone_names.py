"""Every name under which people know a time zone, from the tz database and from CLDR."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

USUAL_ZONES = (
    "UTC", "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles",
    "Europe/London", "Europe/Berlin", "Europe/Paris", "Europe/Athens", "Europe/Istanbul",
    "Europe/Moscow", "Asia/Kolkata", "Asia/Shanghai", "Asia/Tokyo", "Asia/Singapore",
    "Asia/Jakarta", "Asia/Manila", "Asia/Dubai", "Australia/Sydney", "Pacific/Auckland",
    "America/Sao_Paulo", "America/Mexico_City", "America/Toronto", "Africa/Lagos",
    "Africa/Johannesburg", "America/Vancouver", "Australia/Perth", "Pacific/Honolulu",
)  # fmt: skip
"""Offered before anything is typed. Of zones that share a name, such as CST, the first is meant."""

# CLDR gives an abbreviation only to the locales that use it: SGT, BRT, MEZ.
_OTHER_LOCALES = ("en_IN", "en_SG", "es_AR", "pt", "de")
# Country codes in general would mislead: LA is not Laos, nor EST Estonia.
_EVERYDAY_COUNTRIES = {
    **dict.fromkeys(("US", "USA"), "US"),
    **dict.fromkeys(("UK", "Great Britain", "England", "Scotland", "Wales"), "GB"),
    "UAE": "AE",
    "Holland": "NL",
}


class Meaning(NamedTuple):
    """The zones that a typed name can mean."""

    zones: tuple[str, ...]
    """The likeliest first."""
    certain: bool = True
    """False for a country with several clocks, of which none is the country's own."""


def searchable(text: str) -> str:
    """The words of a name, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i").replace("&", " and "))
    plain = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’.]", "", plain)))


@cache
def ranked_zones() -> dict[str, ZoneInfo]:
    """The zone of each place, the best known first."""
    # Both lists give the largest city of each set of places that keep the same time.
    largest = {row[2] for row in _table("zonenow.tab")}
    chief = {_current(zone) for zone in get_global("windows_zone_mapping").values()}
    others = sorted(_places(), key=lambda zone: (zone not in chief, zone not in largest))
    return {zone: ZoneInfo(zone) for zone in (*USUAL_ZONES, *others)}


@cache
def meanings(year: int) -> dict[str, Meaning]:
    """What each searchable name means. Of two kinds of name, the earlier one wins."""
    names = [name for name in _read("zones").split() if _current(name) in ranked_zones()]
    found: dict[str, Meaning] = {}
    for kind in (
        _grouped((_city(zone), zone) for zone in ranked_zones()),
        _countries(year),
        _grouped(_abbreviations(year)),
        _grouped((name, _current(name)) for name in names),
        _grouped((_city(name), _current(name)) for name in names),
        _grouped(_clock_names()),
        _grouped(pair for locale in _OTHER_LOCALES for pair in _cldr_names(locale, "short")),
    ):
        for name, meaning in kind.items():
            found.setdefault(name, meaning)
    return found


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, Meaning]:
    rank = {zone: number for number, zone in enumerate(ranked_zones())}
    groups = defaultdict(set)
    for name, zone in pairs:
        groups[searchable(name)].add(zone)
    return {
        name: Meaning(tuple(sorted(zones, key=rank.__getitem__))) for name, zones in groups.items()
    }


def _countries(year: int) -> dict[str, Meaning]:
    names = {name: code for code, name in _table("iso3166.tab")} | _EVERYDAY_COUNTRIES
    names |= {name: code for code, name in Locale("en").territories.items()}
    zones = defaultdict(list)
    for zone, (code, _) in _places().items():
        zones[code].append(zone)
    full = [(name, zone) for name, code in names.items() for zone in zones[code]]
    short = [(re.sub(r" \(.*| SAR .*", "", name), zone) for name, zone in full]
    countries = _grouped(short) | _grouped(full)
    return {name: _country(meaning.zones, year) for name, meaning in countries.items()}


def _country(zones: tuple[str, ...], year: int) -> Meaning:
    """One zone for each of a country's clocks, and then the rest."""
    clocks: dict[object, str] = {}
    for zone in zones:
        clocks.setdefault(tuple(season.utcoffset() for season in _seasons(zone, year)), zone)
    one_country = len({_places()[zone][0] for zone in zones}) == 1
    main = [z for z in zones if re.search(r"^most of|mainland|^Beijing", _places()[z][1])]
    ordered = tuple(dict.fromkeys((*main, *clocks.values(), *zones)))
    return Meaning(ordered, certain=len(clocks) == 1 or (one_country and len(main) == 1))


def _abbreviations(year: int) -> Iterator[tuple[str, str]]:
    yield "GMT", "UTC"
    for zone in ranked_zones():
        for season in _seasons(zone, year):
            if (abbreviation := season.tzname()) and abbreviation.isalpha():
                yield abbreviation, zone
    yield from _cldr_names("en", "short")


def _clock_names() -> Iterator[tuple[str, str]]:
    """`Central European Time`, and the regions that the tz database names: `Queensland`."""
    yield from _cldr_names("en", "long")
    yield "British Summer Time", "Europe/London"
    yield "Coordinated Universal Time", "UTC"
    for zone, (_, remark) in _places().items():
        if region := re.fullmatch(r"([A-Z][a-z]\w*(?: \w+)*?)(?: Time)?(?: \(.*\))?", remark):
            yield region[1], zone


def _cldr_names(locale: str, length: str) -> Iterator[tuple[str, str]]:
    clocks = Locale.parse(locale).meta_zones
    names = {clock: list(clocks[clock].get(length, {}).values()) for clock in clocks}
    for zone, clock in get_global("meta_zones").items():
        if (zone := _current(zone)) in _places():
            yield from ((name, zone) for name in names.get(clock, ()) if name[0].isalpha())


def _seasons(zone: str, year: int) -> list[datetime]:
    return [datetime(year, month, 15, tzinfo=ranked_zones()[zone]) for month in (1, 7)]


def _city(zone: str) -> str:
    return zone.rpartition("/")[2]


def _current(name: str) -> str:
    """The name that a zone goes by now: Europe/Kyiv for Europe/Kiev."""
    if name in _places():
        return name
    name = get_global("zone_aliases").get(name, name)
    return "UTC" if name in ("Etc/UTC", "Etc/GMT") else name


@cache
def _places() -> dict[str, tuple[str, str]]:
    """Each zone's country, and the remark that tells it from the country's other zones."""
    return {zone: (code, "".join(remark)) for code, _, zone, *remark in _table("zone.tab")}


def _table(name: str) -> list[list[str]]:
    lines = _read(f"zoneinfo/{name}").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _read(path: str) -> str:
    return files("tzdata").joinpath(path).read_text("utf-8")
