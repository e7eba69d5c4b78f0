"""The HTTP side: parsing, authorization, injected faults, the rate limit and the request log."""

import asyncio
import json
import math
import re
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from .limits import TOKEN, GlobalRateLimit, Refusal, need
from .process import Launch
from .records import Answer, File, Json, Reply, snowflake
from .routes import Call, Routes
from .world import World

# discord.py compares the content type exactly, and takes a 429 without Via for a ban.
HEADERS = {"Content-Type": "application/json", "Via": "1.1 standin"}
HANG_UP, ANSWER_LOST = 598, 599
FORM = re.compile(r'multipart/form-data; boundary="?(?P<boundary>[^";]+)')
FIELD = re.compile(r'form-data; name="(?P<name>[^"]*)"(?:; filename="(?P<filename>[^"]*)")?')


@dataclass
class Fault:
    status: int
    pattern: str
    times: int
    retry_after: float
    code: int


class Rest:
    def __init__(self, world: World, routes: Routes, lag: float, keep_files: bool) -> None:
        self.faults: list[Fault] = []
        self.rate_limited = 0
        self.upload_bits_per_second: float | None = None
        self.takes_posts = asyncio.Event()
        self.takes_posts.set()
        self._world = world
        self._routes = routes
        self._lag = lag
        self._keep_files = keep_files
        self._rate_limit = GlobalRateLimit()

    async def serve(self, request: web.Request, launch: Launch) -> web.Response:
        try:
            call = await self._parse(request, launch)
        except (ConnectionError, ValueError) as error:
            if request.transport is not None:  # otherwise the bot died while sending
                self._world.log(self._world.errors, f"0 unreadable: {error} ({request.path})")
            return web.Response(status=400)
        if call.uploads and self.upload_bits_per_second:
            bits = 8 * sum(file.size for file in call.uploads.values())
            await asyncio.sleep(bits / self.upload_bits_per_second)
            if request.transport is None:  # the bot gave up, so the request never arrived
                return web.Response(status=400)
        if self._lag:
            await asyncio.sleep(self._lag)
        if (call.method, call.path[0]) == ("POST", "channels"):
            await self.takes_posts.wait()
        if not launch.running:
            # Its interactions have been reported as cut off, and that must stay true.
            return web.Response(status=503)

        status, result = self._outcome(call, request.headers.get("Authorization"))
        self._record(call, status)
        if status in (HANG_UP, ANSWER_LOST) and request.transport:
            request.transport.close()
        if status == 204:
            return web.Response(status=204)
        headers = HEADERS | _rate_limit_headers(call, result) if status == 429 else HEADERS
        return web.Response(status=status, headers=headers, body=json.dumps(result).encode())

    async def _parse(self, request: web.Request, launch: Launch) -> Call:
        raw = await request.read()
        uploads = {}
        if form := FORM.match(request.headers.get("Content-Type", "")):
            parts, raw = _form_parts(raw, form["boundary"]), b""
            for name, filename, data in parts:
                if filename:
                    index = name.removeprefix("files[").removesuffix("]")
                    kept = data if self._keep_files else b""
                    uploads[index] = File(snowflake(), filename, len(data), kept)
                elif name == "payload_json":
                    raw = data
        path = request.match_info["path"].split("/")
        with_response = request.query.get("with_response", "").lower() in ("1", "true")
        return Call(launch, request.method, path, json.loads(raw or "{}"), uploads, with_response)

    def _outcome(self, call: Call, authorization: str | None) -> tuple[int, Any]:
        if fault := self._take_fault(call):
            if fault.status == ANSWER_LOST:
                self._routes.answer(call)
            body = _try_later("injected", fault.retry_after, everywhere=False)
            return fault.status, body | {"code": fault.code}
        if not call.token and (wait := self._rate_limit.retry_after(self._world.clock())):
            self.rate_limited += 1
            return 429, _try_later("You are being rate limited.", wait, everywhere=True)
        try:
            need(call.token or authorization == f"Bot {TOKEN}", "Unauthorized", 401, 0)
            result = self._routes.answer(call)
        except Refusal as refusal:
            self._world.log(self._world.errors, f"{refusal.code} {refusal} ({call})")
            return refusal.status, refusal.body
        return (204 if result is None else 200), result

    def _take_fault(self, call: Call) -> Fault | None:
        fault = next((f for f in self.faults if re.search(f.pattern, str(call))), None)
        if fault:
            fault.times -= 1
            if not fault.times:
                self.faults.remove(fault)
        return fault

    def _record(self, call: Call, status: int) -> None:
        line = f"{call} {status}"
        self._world.log(self._world.requests, line)
        reply = self._cause_of(call)
        if reply is None:
            return
        reply.calls.append(line)
        if call.token and status < 300 and reply.done_ms is None:
            if call.path[0] == "webhooks":
                if call.method != "GET":
                    reply.done_ms = reply.age * 1000
            elif reply.kind not in (Answer.DEFERRED_MESSAGE, Answer.DEFERRED_UPDATE):
                reply.done_ms = reply.ack_ms
        reply.changed.set()

    def _cause_of(self, call: Call) -> Reply | None:
        """A call without a token can be put down to an interaction only if it is the sole one."""
        if call.token:
            return self._world.replies.get(call.token)
        awaited = self._world.awaited
        return next(iter(awaited.values())) if len(awaited) == 1 else None


def _form_parts(body: bytes, boundary: str) -> Iterator[tuple[str, str | None, bytes]]:
    """aiohttp's own reader costs as much as the rest of the stand-in, and is timed as the bot's."""
    _, *parts, end = (b"\r\n" + body).split(f"\r\n--{boundary}".encode())
    if not end.startswith(b"--"):
        raise ValueError("the form has no end")
    for part in parts:
        headers, _, data = part.partition(b"\r\n\r\n")
        field = FIELD.search(headers.decode())
        if field is None:
            raise ValueError("a part of the form has no name")
        yield field["name"], field["filename"], data


def _rate_limit_headers(call: Call, body: Json) -> dict[str, str]:
    """A 429 with a code is a limit on the resource, so the route's own bucket still has room."""
    headers = {"Retry-After": str(math.ceil(body["retry_after"]))}
    if body["global"]:
        return headers | {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
    shared = bool(body["code"])
    reset_after = 1 if shared else body["retry_after"]
    route = re.sub(r"\d+", "", str(call))
    return headers | {
        "X-RateLimit-Scope": "shared" if shared else "user",
        "X-RateLimit-Bucket": f"{zlib.crc32(route.encode()):08x}",
        "X-RateLimit-Limit": "5",
        "X-RateLimit-Remaining": "4" if shared else "0",
        "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
        "X-RateLimit-Reset-After": f"{reset_after:.3f}",
    }


def _try_later(why: str, retry_after: float, *, everywhere: bool) -> dict[str, Any]:
    return {"code": 0, "message": why, "retry_after": retry_after, "global": everywhere}
