"""The bot's log, on standard error, with no secret in it."""

import logging
import re
from collections.abc import Sequence

# Discord puts an interaction's token in its URLs.
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s?']+")


class _Redacting(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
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
    logging.getLogger("bot.client").setLevel(min(level, logging.INFO))  # for the invite link
