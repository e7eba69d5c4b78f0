import pytest

from bot.engine.variants import VARIANTS
from bot.solver import search


@pytest.fixture(params=VARIANTS.values(), ids=list(VARIANTS))
def variant(request):
    return request.param


@pytest.fixture
def workspace():
    return search.workspace()
