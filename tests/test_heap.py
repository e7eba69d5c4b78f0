import gc
import weakref

import pytest

from bot import heap


class Server:
    def __init__(self):
        self.itself = self  # as discord.py's servers and their channels point to each other


@pytest.fixture(autouse=True)
def unfrozen_afterwards():
    yield
    gc.unfreeze()


def test_a_collection_does_not_walk_what_is_settled():
    settled = Server()
    heap.settle()
    later = Server()
    walked = [each for each in gc.get_objects() if each is settled or each is later]
    assert walked == [later]


def test_settling_again_frees_what_a_new_login_replaced():
    server = Server()
    watched = weakref.ref(server)
    heap.settle()
    del server
    gc.collect()
    assert watched() is not None
    heap.settle()
    assert watched() is None
