import gc
import weakref

import pytest

from bot.heap import Heap


class Server:
    def __init__(self):
        self.itself = self  # as discord.py's servers and their channels point to each other


@pytest.fixture(autouse=True)
def unfrozen_afterwards():
    yield
    gc.unfreeze()


async def test_a_collection_does_not_walk_what_is_settled():
    settled = Server()
    await Heap().settle(0)
    later = Server()
    walked = [each for each in gc.get_objects() if each is settled or each is later]
    assert walked == [later]


async def test_only_a_shards_second_login_walks_the_old_servers_and_frees_them():
    heap, server = Heap(), Server()
    watched = weakref.ref(server)
    await heap.settle(0)
    del server
    await heap.settle(1)
    assert watched() is not None
    await heap.settle(0)
    assert watched() is None
