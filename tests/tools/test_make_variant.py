import json
import shutil
from dataclasses import replace

import pytest

from bot.engine.variants import CITADEL, VARIANTS
from bot.model.levels import LADDER
from bot.modes.learn import catalogue
from bot.solver.levels import BANDS
from bot.solver.shipped import EXPERT_FROM, FILE_NAME, shipped_deals
from tools import shipped
from tools.make_variant import ASSETS, Size, make_variant

FILES = (FILE_NAME, catalogue.FILE_NAME)
TINY = Size(deals=1, puzzles={3: 1, 4: 1})


def parts(path):
    """What a shipped file holds, by the key of each variant."""
    if path.suffix == ".json":
        return json.loads(path.read_text())
    by_key = {}
    for line in path.read_text().splitlines():
        by_key.setdefault(line.split("\t")[1], []).append(line)
    return by_key


@pytest.mark.parametrize("key", VARIANTS)
def test_every_variant_has_its_shipped_data(key):
    lacking = [name for name in FILES if not parts(ASSETS / name).get(key)]
    assert not lacking, f"{key} has no data. Run: python -m tools.make_variant {key}"


@pytest.mark.parametrize("key", [CITADEL.key, "another"])
def test_the_command_writes_one_variants_data_and_leaves_the_others(key, tmp_path):
    for name in FILES:
        shutil.copy(ASSETS / name, tmp_path)
    make_variant(replace(CITADEL, key=key), TINY, tmp_path)
    made = []
    for name in FILES:
        before, after = parts(ASSETS / name), parts(tmp_path / name)
        assert list(after.items()) == list((before | {key: after[key]}).items())
        made.append(after[key])
    levels, puzzles = made
    assert list(levels) == [*LADDER, EXPERT_FROM]
    assert {len(levels[level]) for level in LADDER} == {TINY.deals}
    assert len(puzzles) == 2
    # The key is the seed, so a variant's survey begins as the one that is shipped did.
    repeated = [levels[level] == shipped_deals(CITADEL, level)[:1] for level in BANDS]
    assert set(repeated) == {key == CITADEL.key}


def test_the_same_data_is_saved_as_the_same_bytes(tmp_path):
    savers = (shipped.save_deals, shipped.save_puzzles)
    for name, save in zip(FILES, savers, strict=True):
        shutil.copy(ASSETS / name, tmp_path)
        save(tmp_path, CITADEL, parts(ASSETS / name)[CITADEL.key])
        assert (tmp_path / name).read_bytes() == (ASSETS / name).read_bytes()
