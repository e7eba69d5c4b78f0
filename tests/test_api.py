import doctest

import pytest

from bot import api


@pytest.mark.parametrize(
    "run",
    [lambda: doctest.testmod(api), lambda: doctest.testfile("../docs/library.md")],
    ids=["docstring", "manual"],
)
def test_the_examples_hold(run):
    failed, attempted = run()
    assert (failed, attempted > 3) == (0, True)


def test_bad_input_is_a_refusal():
    with pytest.raises(api.Refusal, match="not a variant"):
        api.deal(1, variant="klondike")
    with pytest.raises(api.Refusal, match="needs a seven"):
        api.play(api.deal(100024), "1 4")
