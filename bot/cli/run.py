"""`alleys run`: the Discord bot."""

import argparse

from bot.engine.errors import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """All that it needs comes from the settings."""


def run(args: argparse.Namespace) -> int:
    from bot.settings import HOW_TO_GET_A_TOKEN, read_settings

    settings = read_settings()
    if not settings.token:
        raise Refusal(f"DISCORD_TOKEN is not set.\n{HOW_TO_GET_A_TOKEN}")

    import asyncio

    from bot.client import serve
    from bot.logs import set_up_logging

    set_up_logging(settings.log_level, settings.secrets)
    return asyncio.run(serve(settings))
