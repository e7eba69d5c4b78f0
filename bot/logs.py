"""The bot's log, on standard error, in English and with no secret in it."""

import logging
import re
import sys
import threading
from collections.abc import Sequence

from bot.i18n import ENGLISH, speaking

# Discord puts an interaction's token in its URLs.
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?']+")


class _Redacting(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = sorted(secrets, key=len, reverse=True)  # one may hold another

    def format(self, record: logging.LogRecord) -> str:
        with speaking(ENGLISH):  # a refusal is put into words only here
            text = _TOKEN_IN_URL.sub(r"\1***", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


def set_up_logging(level: int, secrets: Sequence[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets))
    # Libraries stay at INFO or above: below it they log whole payloads and queries.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(level)
    # For the version, the invite link and the database's name.
    for name in ("bot.client", "bot.store.migrate"):
        logging.getLogger(name).setLevel(min(level, logging.INFO))
    # Below this it says only that it is logging in, and that it has no libraries for voice.
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    # Python would print each of these itself, past the formatter.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    crashes = logging.getLogger("bot")
    sys.excepthook = lambda _, error, __: crashes.critical("the bot crashed", exc_info=error)
    threading.excepthook = lambda hook: crashes.error("a thread crashed", exc_info=hook.exc_value)
