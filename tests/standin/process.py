"""Starting a bot behind the redirect, and ending it."""

import asyncio
import contextlib
import os
import shutil
import signal
from asyncio.subprocess import PIPE, Process
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from .records import PATIENCE_SECONDS, Reply, possible
from .usage import Stat, family, read_stat

HOST = "127.0.0.1"
REDIRECT = Path(__file__).resolve().with_name("redirect")
PROBE = "import sys; print(getattr(sys.modules.get('sitecustomize'), 'ADDRESS', None))"


class Launch:
    """One run of a bot. Its number is in every URL it is given, which says who is calling."""

    def __init__(self, port: int, number: str) -> None:
        self.address = f"{HOST}:{port}/{number}"
        self.gateway_url = f"ws://{self.address}/ws"
        self.process: Process | None = None
        self.awaited: dict[str, Reply] = {}
        self._port = port
        self._children: list[Stat] = []

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.returncode is None

    async def start(
        self,
        argv: Sequence[str],
        env: Mapping[str, str],
        token: str | None,
        ports: Iterable[int],
        popen: dict[str, Any],
    ) -> Process:
        """Prove that this interpreter loads the redirect, and only then start the program."""
        environment = self._environment(env, token, ports)
        argv = [shutil.which(argv[0], path=environment.get("PATH")) or argv[0], *argv[1:]]
        probe = await asyncio.create_subprocess_exec(
            *_interpreter(argv), "-c", PROBE, env=environment, cwd=popen.get("cwd"), stdout=PIPE
        )
        output, _ = await probe.communicate()
        possible(output.decode().strip() == self.address, "the redirect did not load; not started")
        self.process = await asyncio.create_subprocess_exec(*argv, env=environment, **popen)
        return self.process

    def _environment(
        self, env: Mapping[str, str], token: str | None, ports: Iterable[int]
    ) -> dict[str, str]:
        environment = {**os.environ, **env}
        environment.pop("DISCORD_TOKEN", None)
        environment.pop("STANDIN_TOKEN", None)
        if token is not None:
            environment["STANDIN_TOKEN"] = token
        paths = [str(REDIRECT), environment.get("PYTHONPATH")]
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        environment["STANDIN_ADDRESS"] = self.address
        environment["STANDIN_PORTS"] = ",".join(map(str, (self._port, *ports)))
        return environment

    async def ended(self) -> None:
        # Process.wait also waits for the pipes, which a surviving child may hold open.
        while self.process and self.running:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.process.wait(), 0.1)

    async def stop(self, sig: int) -> None:
        if not (self.process and self.running):
            return
        self._children = family(self.process.pid)[1:]
        with contextlib.suppress(ProcessLookupError):
            self.process.send_signal(sig)
        try:
            await asyncio.wait_for(self.ended(), PATIENCE_SECONDS)
        except TimeoutError:
            self.process.kill()
            await self.ended()

    def clean_up(self) -> None:
        """End the children that outlived `stop`, so that a test leaves nothing running."""
        for child in self._children:
            now = read_stat(child.pid)
            if now and now.started == child.started:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(child.pid, signal.SIGKILL)
        if self.process:
            # Pipes that an orphan held must close before the loop does; there is no public way.
            self.process._transport.close()


def _interpreter(argv: Sequence[str]) -> list[str]:
    """The Python that `argv` runs, with its flags: -I, -E and -S would each skip the redirect."""
    with Path(argv[0]).open("rb") as program:
        first_line = program.readline(512)
    if first_line.startswith(b"#!"):
        command = first_line[2:].decode().split()
    else:
        command = [argv[0]]
        rest = iter(argv[1:])
        for argument in rest:
            if not argument.startswith("-") or argument.startswith(("-m", "-c")):
                break
            command.append(argument)
            if argument in ("-X", "-W"):
                command.append(next(rest, ""))
    is_python = any(Path(word).name.startswith("python") for word in command[:2])
    possible(is_python, "not a Python program; not started")
    return command
