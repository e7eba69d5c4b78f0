"""Loaded through PYTHONPATH before the bot's own code: points discord.py at the stand-in.

It fails closed. Python only warns about a broken sitecustomize, so any error here ends the
process, and the token is handed over only once the guard is up. Child processes inherit all this;
discord.py is patched when it is imported, so a child that never uses it does not pay for it.
"""

import os
import sys
from importlib.machinery import PathFinder

HOST = "127.0.0.1"
LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
SENDS = ("socket.connect", "socket.sendto", "socket.sendmsg")


def or_exit(step):
    try:
        return step()
    except BaseException as error:
        print(f"stand-in redirect failed, refusing to run: {error!r}", file=sys.stderr, flush=True)
        os._exit(97)


def install_guard(ports):
    allowed = {(HOST, port) for port in ports}

    def guard(event, args):
        # Only IP addresses are tuples; multiprocessing needs its Unix sockets.
        if event in SENDS and isinstance(args[1], tuple) and args[1] not in allowed:
            raise PermissionError(f"stand-in guard: no connection to {args[1]!r}")
        if event in LOOKUPS and args[0] != HOST:
            raise PermissionError(f"stand-in guard: no lookup of {args[0]!r}")

    sys.addaudithook(guard)


def patch_discord():
    import yarl
    from discord import gateway, http
    from discord.webhook import async_ as webhooks

    if webhooks.Route is not http.Route:
        raise RuntimeError("the webhook adapter has a Route of its own")
    if not (http.Route.BASE and gateway.DiscordWebSocket.DEFAULT_GATEWAY):
        raise RuntimeError("discord.py keeps its addresses somewhere else")
    http.Route.BASE = f"http://{ADDRESS}/api/v10"
    gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{ADDRESS}/ws")


class PatchOnImport:
    """An import finder that runs `patch_discord` straight after discord's own `__init__`."""

    def find_spec(self, name, path=None, target=None):
        spec = PathFinder.find_spec(name, path, target) if name == "discord" else None
        if spec is None:
            return None
        run_module = spec.loader.exec_module

        def run_and_patch(module):
            run_module(module)
            or_exit(patch_discord)

        spec.loader.exec_module = run_and_patch
        return spec


def redirect():
    install_guard([int(port) for port in os.environ["STANDIN_PORTS"].split(",")])
    address = os.environ["STANDIN_ADDRESS"]
    if "discord" in sys.modules:
        raise RuntimeError("discord was imported before the redirect")
    sys.meta_path.insert(0, PatchOnImport())
    if "STANDIN_TOKEN" in os.environ:
        os.environ["DISCORD_TOKEN"] = os.environ["STANDIN_TOKEN"]
    return address


# The launcher reads this back as proof that the redirect loaded.
ADDRESS = or_exit(redirect)
