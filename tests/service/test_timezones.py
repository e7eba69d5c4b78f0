from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.modes.daily.setup_refusals import NoZoneAtOffset, SeveralZones, UnknownZone
from bot.modes.daily.timezones import describe_timezone, read_timezone, suggest_timezones
from bot.modes.daily.zone_names import ranked_zones, searchable
from bot.service.cities import city_zones

WINTER, SUMMER = (int(datetime.fromisoformat(f"2026-0{m}-15T11:05Z").timestamp()) for m in (1, 7))
NAMES = {
    "Europe/Istanbul": ["Istanbul", "İSTANBUL", "Asia/Istanbul", "Turkey", "Türkiye"],
    "America/Argentina/Buenos_Aires": ["Buenos Aires", "America/Buenos_Aires", "Argentina"],
    "America/Indiana/Indianapolis": ["Indianapolis"],
    "America/New_York": [" new york", "EST", "edt", "ET", "Eastern Time", "US/Eastern"],
    "America/Chicago": ["CST"],
    "America/Denver": ["MST"],
    "America/Los_Angeles": ["PST", "Pacific"],
    "Pacific/Honolulu": ["HST", "Hawaii"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo", "BRT"],
    "America/St_Johns": ["St. John’s"],
    "Asia/Kolkata": ["India", "IST", "Calcutta", "+05:30", "UTC+5.5", "GMT +0530"],
    "Asia/Kathmandu": ["UTC+5:45", "+५:४५", "\u200fUTC+٥٫٧٥", "＋５：４５"],
    "Asia/Shanghai": ["China", "Beijing"],
    "Europe/Zurich": ["Zürich", "Switzerland"],
    "Europe/Berlin": ["CET", "CEST", "Germany", "Central European Time"],
    "Europe/London": ["BST", "UK", "United Kingdom", "England"],
    "Europe/Oslo": ["Oslo"],
    "Europe/Madrid": ["Spain"],
    "Europe/Kyiv": ["Kiev", "Kyiv", "Europe/Kiev", "Ukraine"],
    "Australia/Sydney": ["AEST", "ACT"],
    "Pacific/Apia": ["Samoa"],
    "UTC": ["utc", "GMT", "Etc/UTC", "UTC+0"],
    "Etc/GMT-2": ["UTC+2", "utc + 2", "+02:00", "Etc/GMT-2"],
    "Etc/GMT+5": ["GMT-5", "UTC−05:00", "UTC‐٥", "ＵＴＣー５。"],
    "Etc/GMT-10": ["UTC+10"],
}
CITIES = {
    "Europe/Madrid": ["Barcelona", "Seville", "Sevilla"],
    "Asia/Kolkata": ["Delhi", "दिल्ली", "Bangalore", "Bengaluru"],
    "America/Los_Angeles": ["Seattle", "san francisco"],
    "Europe/Berlin": ["München", "Muenchen", "Munich", "Köln", "Cologne"],
    "Europe/Moscow": ["Москва", "St. Petersburg"],
    "Europe/Kyiv": ["Odessa", "Львів"],
    "Asia/Tokyo": ["東京", "横浜", "横浜市"],
    "Asia/Seoul": ["부산"],
    "Africa/Cairo": ["القاهرة"],
}


@pytest.mark.parametrize("now", [WINTER, SUMMER])
@pytest.mark.parametrize("zone", NAMES)
def test_a_zone_is_read_and_offered_first_under_each_of_its_names(zone, now):
    for name in NAMES[zone]:
        assert (read_timezone(name, now), suggest_timezones(name, now)[0]) == (zone, zone), name


@pytest.mark.parametrize("zone", CITIES)
def test_a_big_city_gives_its_zone_by_its_english_or_local_name(zone):
    for name in CITIES[zone]:
        assert read_timezone(name, WINTER) == suggest_timezones(name, WINTER)[0] == zone, name


@pytest.mark.parametrize(
    ("name", "zones"),
    [
        ("Barcelona", ["Europe/Madrid", "America/Caracas"]),
        ("Hyderabad", ["Asia/Kolkata", "Asia/Karachi"]),
        ("London", ["Europe/London", "America/Toronto"]),
        ("Armenia", ["Asia/Yerevan", "America/Bogota"]),
    ],
)
def test_a_shared_name_means_the_best_known_place_and_offers_the_others(name, zones):
    assert read_timezone(name, WINTER) == zones[0]
    assert suggest_timezones(name, WINTER)[:2] == zones


def test_the_shipped_cities_have_known_zones_and_names_that_a_search_can_find():
    assert {zone for zones in city_zones().values() for zone in zones} <= set(ranked_zones())
    assert [name for name in city_zones() if not name or searchable(name) != name] == []


def test_every_region_and_city_name_keeps_its_clock_and_reads_back_as_described():
    for name in available_timezones():
        if "/" in name:
            zone = read_timezone(name, WINTER)
            for now in (WINTER, SUMMER):
                ours, theirs = (datetime.fromtimestamp(now, ZoneInfo(z)) for z in (zone, name))
                assert ours.utcoffset() == theirs.utcoffset(), name
                assert read_timezone(describe_timezone(zone, now), now) == zone


@pytest.mark.parametrize(
    ("text", "kind", "likeliest"),
    [
        ("USA", SeveralZones, ["New_York", "Chicago", "Denver", "Los_Angeles"]),
        ("Australia", SeveralZones, ["Sydney", "Perth"]),
        ("Russia", SeveralZones, ["Moscow"]),
        ("Istanbull", UnknownZone, ["Istanbul"]),
        ("Seatle", UnknownZone, ["Los_Angeles"]),
        ("Seattle, WA", UnknownZone, ["Los_Angeles"]),
        ("Waterloo", UnknownZone, []),  # once the name of Austin
        ("UTC+15", NoZoneAtOffset, []),
        ("../../etc/passwd", UnknownZone, []),
        ("", UnknownZone, []),
    ],
)
def test_a_refusal_has_the_cause_and_the_candidates(text, kind, likeliest):
    with pytest.raises(kind) as refused:
        read_timezone(text, WINTER)
    cities = [zone.rpartition("/")[2] for zone in refused.value.arguments["zones"]]
    assert cities[: len(likeliest)] == likeliest


def test_suggestions():
    assert suggest_timezones("lon", WINTER)[0] == "Europe/London"
    assert suggest_timezones("seat", WINTER)[0] == "America/Los_Angeles"
    assert suggest_timezones("Моск", WINTER)[0] == "Europe/Moscow"
    assert suggest_timezones("ind", WINTER)[0] == "Asia/Kolkata"
    assert {"Asia/Jerusalem", "Europe/Dublin"} < set(suggest_timezones("IST", WINTER))
    assert suggest_timezones("UTC+2", WINTER)[1] == "Europe/Athens"
    assert suggest_timezones("UTC+2", SUMMER)[1] == "Europe/Berlin"
    assert [len(set(suggest_timezones(text, WINTER))) for text in ("", "a")] == [25, 25]


@pytest.mark.parametrize(
    ("zone", "described"),
    [
        ("Europe/Istanbul", "Europe/Istanbul · 14:05 (UTC+3)"),
        ("America/St_Johns", "America/St_Johns · 07:35 (UTC-3:30)"),
        ("Etc/GMT-2", "UTC+2 · 13:05 (all year)"),
    ],
)
def test_a_zone_is_described_with_its_time_now(zone, described):
    assert describe_timezone(zone, WINTER) == described
