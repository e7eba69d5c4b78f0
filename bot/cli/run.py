"""`alleys run`: the Discord bot."""

import argparse
import os
import signal

from bot.engine.errors import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """All that it needs comes from the settings."""


def run(args: argparse.Namespace) -> int:
    # Until the client takes these over there is no work in hand, and a migration is all or nothing.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))

    from bot.settings import HOW_TO_GET_A_TOKEN, read_settings

    settings = read_settings()
    if not settings.token:
        raise Refusal(f"DISCORD_TOKEN is not set.\n{HOW_TO_GET_A_TOKEN}")

    import asyncio

    from bot.client import serve
    from bot.logs import set_up_logging

    set_up_logging(settings.log_level, settings.secrets)
    return asyncio.run(serve(settings))
