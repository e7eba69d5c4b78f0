"""Logging is set up for a whole process, so each test has one."""

import os
import subprocess
import sys

import pytest

SET_UP = """
import logging, threading, warnings
from bot.logs import set_up_logging
from bot.settings import read_settings
settings = read_settings()
set_up_logging(settings.log_level, settings.secrets)
"""
LEAKS = """
secret = f"{settings.token} {settings.database} hun/ter2"
def fail():
    raise ValueError(secret)
logging.getLogger("discord.http").warning("said %s", secret)
logging.getLogger("cogs").error("caught", exc_info=ValueError(secret))
logging.getLogger("cogs").error("%d", secret)
logging.getLogger("cogs").error("POST /webhooks/12/hunter-interaction/messages/@original")
warnings.warn(secret)
thread = threading.Thread(target=fail)
thread.start()
thread.join()
fail()
"""
LEVELS = """
for name in ("bot.store", "cogs.front", "discord.gateway", "asyncpg"):
    for level in ("debug", "info", "warning"):
        getattr(logging.getLogger(name), level)("-")
"""


def logged(code, folder, **settings):
    command = [sys.executable, "-c", SET_UP + code]
    done = subprocess.run(
        command, env=os.environ | settings, cwd=folder, capture_output=True, text=True
    )
    return done.stderr


@pytest.mark.parametrize(
    "url", ["postgresql://me:hun%2Fter2@db/alleys", "postgres://db/alleys?password=hun%2Fter2"]
)
def test_no_secret_reaches_the_log_by_any_road(tmp_path, url):
    log = logged(LEAKS, tmp_path, DISCORD_TOKEN="hunter.token", ALLEYS_DATABASE=url)

    assert "hun" not in log
    for kept in ("said ***", "caught", "/webhooks/12/***/", "UserWarning", "thread crashed"):
        assert kept in log
    assert "CRITICAL bot: the bot crashed" in log


def test_debug_is_for_our_own_code_only(tmp_path):
    log = logged(LEVELS, tmp_path, ALLEYS_LOG_LEVEL="debug")
    assert [line.split()[3] for line in log.splitlines() if "DEBUG" in line] == [
        "bot.store:",
        "cogs.front:",
    ]


def test_warning_silences_the_rest(tmp_path):
    log = logged(LEVELS, tmp_path, ALLEYS_LOG_LEVEL="WARNING")
    assert [line.split()[2] for line in log.splitlines()] == ["WARNING"] * 4


IN_GERMAN = """
from bot.i18n import speak
from bot.languages import language
from cogs.ui.bot import Restarting
speak(language("de"))
logging.getLogger("cogs").error(str(Restarting()))
logging.getLogger("cogs").error("%s", Restarting(), exc_info=Restarting())
"""


def test_a_refusal_is_logged_in_english_whatever_is_being_spoken(tmp_path):
    lines = logged(IN_GERMAN, tmp_path).splitlines()
    assert ["Alleys is restarting" in line for line in lines] == [False, True, True]
