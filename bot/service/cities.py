"""The time zones of cities of 300,000 people or more, by their English and local names."""

from functools import cache
from importlib.resources import files


@cache
def city_zones() -> dict[str, tuple[str, ...]]:
    """The zones of the cities that go by each searchable name, the largest city first.

    A city's usual name comes before another's former or foreign one.
    """
    lines = files("assets").joinpath("cities.tsv").read_text("utf-8").splitlines()
    cities = [line.split("\t") for line in lines if not line.startswith("#")]
    zones: dict[str, tuple[str, ...]] = {}
    for columns in (slice(1, 2), slice(2, None)):
        for city in cities:
            own = (city[0],)
            for name in city[columns]:
                zones[name] = zones.get(name, ()) + own
    return zones
