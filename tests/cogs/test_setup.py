"""What an admin is told of a daily's settings and of its post's faults."""

from types import SimpleNamespace

import pytest

from bot.engine.errors import Refusal
from bot.model.players import Caller
from bot.modes.daily.post_faults import Cause, Permission, PostFault
from bot.modes.daily.setup_refusals import NotInAServer
from bot.modes.daily.timezones import read_timezone
from cogs.daily.post import fault_notice
from cogs.daily.server_setup import SetupCog

LACKING = Permission.ATTACH_FILES | Permission.VIEW_CHANNEL


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (PostFault(Cause.DELETED, 7), "its channel has been deleted"),
        (PostFault(Cause.FORBIDDEN, 7), "I lack access in <#7>"),
        (PostFault(Cause.FORBIDDEN, 7, LACKING), "I lack View Channel, Attach Files in <#7>"),
        (PostFault(Cause.NOT_FOR_MESSAGES, 7), "<#7> takes no messages"),
        (PostFault(Cause.LOCKED, 7, Permission.MANAGE_THREADS), "the thread <#7> is locked"),
    ],
)
def test_a_fault_is_told_with_its_remedy(fault, why):
    told = f"The daily post has stopped: {why}. `/setup channel` starts it again."
    assert fault_notice(fault) == told


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Australia", "several time zones. Choose one, such as Australia/Sydney, Australia/Perth,"),
        ("Istanbull", "that I know. The nearest in spelling: Europe/Istanbul"),
        ("UТC+2", "that I know. “Т” is Cyrillic"),
        ("UTC+15", "No time zone is at “UTC+15” now."),
        ("", "that I know. Type a big city"),
    ],
)
def test_a_zone_is_refused_with_what_to_type_instead(text, words):
    with pytest.raises(Refusal) as refused:
        read_timezone(text, 1_768_475_100)
    assert words in str(refused.value)


async def test_setup_is_refused_outside_a_server(club):
    """Discord does not offer the command there, so this calls the method under it."""
    cog, responder = club.env.bot.get_cog("SetupCog"), SimpleNamespace(caller=Caller(5, "Ann"))
    with pytest.raises(NotInAServer):
        await SetupCog.setup.callback.__wrapped__(cog, responder)
