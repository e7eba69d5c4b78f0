"""CPU time and memory of a process and its descendants, from Linux's /proc."""

import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float  # user and system, in ticks of 10 ms; children that have ended count too
    rss_bytes: int  # a page that processes share counts once for each
    processes: int


@dataclass(frozen=True)
class Stat:
    pid: int
    parent: int
    cpu_ticks: int
    started: int  # tells a process from a later one with the same id
    rss_pages: int


def read_stat(pid: int) -> Stat | None:
    try:
        text = Path(f"/proc/{pid}/stat").read_bytes()
    except OSError:
        return None
    # Numbered as in proc(5). The second field, the name, may itself hold spaces and brackets.
    fields = dict(enumerate(text.rpartition(b")")[2].split(), start=3))
    if not fields:
        return None
    ticks = sum(int(fields[number]) for number in (14, 15, 16, 17))
    return Stat(pid, int(fields[4]), ticks, int(fields[22]), int(fields[24]))


def family(pid: int) -> list[Stat]:
    """The process, then its descendants. Empty if it has ended, or where there is no /proc."""
    root = read_stat(pid)
    if root is None:
        return []
    children = defaultdict(list)
    for path in Path("/proc").iterdir():
        if path.name.isdigit() and (stat := read_stat(int(path.name))):
            children[stat.parent].append(stat)
    found = []
    pending = [root]
    while pending:
        found.append(pending.pop())
        pending += children[found[-1].pid]
    return found


def usage_of(pid: int) -> Usage:
    stats = family(pid)
    if not stats:
        raise ProcessLookupError(f"no process {pid} in /proc")
    return Usage(
        cpu_seconds=sum(stat.cpu_ticks for stat in stats) / os.sysconf("SC_CLK_TCK"),
        rss_bytes=sum(stat.rss_pages for stat in stats) * os.sysconf("SC_PAGE_SIZE"),
        processes=len(stats),
    )
