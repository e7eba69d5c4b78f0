"""The stand-in refuses what Discord refuses, and keeps the bot to itself."""

import asyncio
import signal
import socket
import sys
from asyncio.subprocess import PIPE
from math import inf
from pathlib import Path

import pytest

from tests.standin import PATIENCE_SECONDS, TOKEN, VIEW, Misuse, Offline, StandIn

FLOOR_BOT = [sys.executable, str(Path(__file__).parents[2] / "benchmarks" / "floorbot.py")]

GUARDED_PROGRAM = """
import multiprocessing, os, socket, sys

def report():
    for port in sys.argv[1:]:
        try:
            socket.create_connection(("127.0.0.1", int(port))).close()
            print("connected", end=" ")
        except PermissionError:
            print("blocked", end=" ")
    print("discord" in sys.modules, os.environ["DISCORD_TOKEN"], flush=True)

if __name__ == "__main__":
    report()
    child = multiprocessing.get_context("spawn").Process(target=report)
    child.start()
    child.join()
"""

BUSY_CHILD = """
import signal, time
data = b"x" * (50 << 20)
while time.process_time() < 0.05:  # several of the ticks that /proc counts in
    pass
print(flush=True)
signal.pause()
"""


def sample_bot(shards=1, shard=0):
    return [sys.executable, str(Path(__file__).with_name("samplebot.py")), str(shards), str(shard)]


def codes(d):
    return [int(error.split()[0]) for error in d.errors]


def unhurried(**options):
    return StandIn(settle=0, answer_seconds=PATIENCE_SECONDS, **options)


@pytest.fixture
async def d():
    async with unhurried() as standin:
        yield standin


async def test_buttons_outlive_a_kill(d):
    await d.launch(FLOOR_BOT)
    table = (await d.slash("ann", "move", "3 f")).message
    assert len(table.controls) == 13
    assert await d.stop(signal.SIGKILL) == -signal.SIGKILL
    await d.launch(FLOOR_BOT)

    d.inject(429, "/callback", retry_after=0.01)
    reply = await d.press("ann", table, "k:4")
    assert [call[-3:] for call in reply.calls] == ["429", "200"]
    assert reply.message is table
    assert [len(file.data) // 1000 for file in table.files] == [25]
    assert not d.errors

    await d.delete_message(table)
    with pytest.raises(Misuse):
        await d.press("ann", table, "k:4")


async def test_it_refuses_what_discord_refuses(d):
    await d.launch(sample_bot())
    assert (await d.slash("ann", "say", letters=2000, alt=1024)).kind == 4
    assert len((await d.autocomplete("ann", "post", "channels", "a" * 25)).choices) == 25
    assert (await d.submit_modal(await d.slash("ann", "form"), "3 f")).text == "3 f"
    assert not d.errors

    mistakes = asyncio.gather(
        d.slash("ann", "say", letters=2001),
        d.slash("ann", "say", alt=1025),
        d.autocomplete("ann", "post", "channels", "a" * 26),
        d.slash("ann", "say", times=2),
    )
    await d.until(lambda: len(d.errors) == 4)
    await d.stop()
    assert [reply.kind for reply in await mistakes] == [None, None, None, 4]
    assert sorted(codes(d)) == [40060, 50035, 50035, 50035]


async def test_posts_need_a_channel_a_membership_and_permissions(d):
    await d.launch(sample_bot())
    deleted, muted, left = [await d.add_server() for _ in range(3)]
    never_joined = await d.add_server(installed=False)
    channels = [server.channel_id for server in (deleted, muted, left, never_joined, d.server)]
    await d.delete_channel(deleted.channel_id)
    await d.set_bot_permissions(VIEW, muted)
    await d.remove_bot(left)

    guest = d.user("ann", server=never_joined)
    assert (await d.slash(guest, "status")).text.endswith("servers 3")
    for channel in channels:
        assert (await d.slash(guest, "post", channel)).message.ephemeral
    assert codes(d) == [10003, 50013, 50001, 50001]
    assert [post.channel_id for post in d.posts] == [d.channel_id]


async def test_posts_can_be_held_while_answers_go_through(d):
    await d.launch(sample_bot())
    with d.posts_held():
        posting = asyncio.create_task(d.slash("ann", "post", d.channel_id))
        await d.until(lambda: any("/callback" in request for request in d.requests))
        assert (await d.slash("bob", "say")).message.content == "x"
        assert not d.posts
    assert (await posting).text == "done"
    assert len(d.posts) == 1


async def test_each_process_gets_the_events_of_its_shards():
    async with unhurried(shards=2) as d:
        far = d.user("ann", server=await d.add_server(shard=1))
        first, second = await asyncio.gather(
            d.launch(sample_bot(2, 0), shards=[0]), d.launch(sample_bot(2, 1), shards=[1])
        )
        assert (await d.slash(far, "status")).text == f"pid {second.pid}, servers 1"

        d.answer_seconds = inf  # so that nothing but the kill ends the wait
        hung = asyncio.create_task(d.slash(far, "hang"))
        await d.stop(signal.SIGKILL, second)
        reply = await asyncio.wait_for(hung, PATIENCE_SECONDS)
        assert (reply.kind, reply.cut_off) == (None, True)
        with pytest.raises(Offline):
            await d.slash(far, "status")
        assert f"pid {first.pid}," in (await d.slash(d.user(far, dm=True), "status")).text


async def test_a_dropped_gateway_is_resumed_or_identified_afresh(d):
    await d.launch(sample_bot())
    await d.drop_gateway(wait=False)
    assert (await d.slash("ann", "status")).kind == 4
    assert (d.identifies, d.resumes) == (1, 1)
    await d.drop_gateway(resume=False)
    assert (await d.slash("ann", "status")).kind == 4
    assert (d.identifies, d.resumes) == (2, 1)


async def test_history_bounds_what_is_kept():
    async with unhurried(history=5, keep_files=False) as d:
        await d.launch(FLOOR_BOT)
        for _ in range(30):
            reply = await d.slash("ann", "move", "3 f")
        assert len(d.messages) == 5
        assert len(d.requests) <= 10
        assert reply.message.files[0].data == b""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_usage_includes_children(d):
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {BUSY_CHILD!r}])"
    process = await d.launch([sys.executable, "-c", parent], wait=False, stdout=PIPE)
    await process.stdout.readline()
    usage = d.usage()
    assert usage.processes == 2
    assert usage.rss_bytes > 50 << 20
    assert usage.cpu_seconds > 0


async def test_the_guard_allows_only_listed_ports_in_children_too(d, tmp_path):
    program = tmp_path / "guarded.py"
    program.write_text(GUARDED_PROGRAM)
    with (
        socket.create_server(("127.0.0.1", 0)) as listed,
        socket.create_server(("127.0.0.1", 0)) as other,
    ):
        ports = [d.port, listed.getsockname()[1], other.getsockname()[1]]
        process = await d.launch(
            [sys.executable, str(program), *map(str, ports)],
            env={"DISCORD_TOKEN": "not this one"},
            ports=[ports[1]],
            wait=False,
            stdout=PIPE,
        )
        output, _ = await process.communicate()
    assert output.decode().splitlines() == [f"connected connected blocked False {TOKEN}"] * 2


async def test_a_program_that_would_skip_the_guard_is_not_started(d):
    with pytest.raises(Misuse, match="redirect did not load"):
        await d.launch([sys.executable, "-I", "-c", "pass"])
    assert d.process is None
