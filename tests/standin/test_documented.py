"""Installs, threads, members, roles, tokens and messages behave as Discord documents them."""

import json

import aiohttp
import pytest

from tests.standin import (
    ATTACH,
    BOT_POSITION,
    EMBED,
    MANAGE_MESSAGES,
    MANAGE_ROLES,
    MANAGE_THREADS,
    SEND,
    SEND_IN_THREADS,
    START_THREADS,
    TOKEN,
    USUAL,
    VIEW,
    Message,
    Misuse,
)
from tests.standin.limits import ANSWER_SECONDS, Refusal, check_commands, check_message, check_modal
from tests.standin.mentions import pinged
from tests.standin.permissions import FOR_ANSWERS
from tests.standin.test_standin import FLOOR_BOT, codes, sample_bot, unhurried

OK = (200, None)
HELLO = {"content": "hello"}
BOX = {"type": 4, "custom_id": "moves", "style": 1}
LABEL = {"type": 18, "label": "Moves", "component": BOX}
OPTIONS = [{"label": f"Move {number}", "value": str(number)} for number in range(26)]
MENU = {"type": 3, "custom_id": "menu", "options": OPTIONS[:25]}


@pytest.fixture
async def d(clock):
    async with unhurried(clock=clock) as standin:
        await standin.launch(sample_bot())
        yield standin


async def exchange(d, method, path, body=None, *, file=False):
    """Call the stand-in as its first bot would, and return the response and its JSON."""
    url = f"http://127.0.0.1:{d.port}/0/api/v10/{path}"
    headers = {"Authorization": f"Bot {TOKEN}"}
    sent = {"json": body}
    if file:
        sent = {"data": aiohttp.FormData({"payload_json": json.dumps(body)}, quote_fields=False)}
        sent["data"].add_field("files[0]", b"picture", filename="table.png")
    async with aiohttp.request(method, url, headers=headers, **sent) as response:
        return response, json.loads(await response.read() or "{}")


async def request(d, method, path, body=None, *, file=False):
    response, answer = await exchange(d, method, path, body, file=file)
    return response.status, answer


async def outcome(d, method, path, body=None, *, file=False):
    status, answer = await request(d, method, path, body, file=file)
    return status, answer.get("code")


async def post(d, channel_id, body=HELLO):
    return await outcome(d, "POST", f"channels/{channel_id}/messages", body)


async def open_dm(d, who):
    return await outcome(d, "POST", "users/@me/channels", {"recipient_id": d.user(who).id})


async def greet(d, who, whom, **options):
    reply = await d.slash(who, "greet", whom, **options)
    await d.until(lambda: reply.followups)
    return reply.original, *reply.followups


async def look(d, who="ann", **options):
    return json.loads((await d.slash(who, "look", **options)).text)


async def test_a_server_can_have_the_commands_and_no_bot_user(d):
    bare = await d.add_server(bot_user=False)
    ann = d.user("ann", server=bare)
    assert (await look(d, ann))["servers"] == [d.guild_id]
    await d.drop_gateway(resume=False)
    seen = await look(d, ann, place=bare.channel_id)
    assert (seen["server_install"], seen["servers"]) == (True, [d.guild_id])
    assert seen["app_permissions"] == EMBED | ATTACH
    assert "app_permissions" not in seen["picked"]
    assert await post(d, bare.channel_id) == (403, 50001)
    bare.everyone_permissions &= ~ATTACH
    assert (await look(d, ann))["app_permissions"] == EMBED
    assert (await look(d, d.user(ann, dm=True)))["app_permissions"] == FOR_ANSWERS

    await d.add_bot(bare)
    seen = await look(d, ann)
    assert (seen["servers"], seen["app_permissions"]) == ([d.guild_id, bare.id], USUAL)
    assert await post(d, bare.channel_id) == OK


async def test_commands_are_held_to_the_installs_that_the_application_allows(d):
    assert (await look(d))["user_install"]
    assert d.commands[None][0]["integration_types"] == [0, 1]
    command = {"name": "new", "description": "Deal", "integration_types": [0, 1]}
    async with unhurried() as strict:
        strict.user_install = False
        await strict.launch(sample_bot())
        assert not (await look(strict))["user_install"]
        status, body = await request(strict, "PUT", "applications/1/commands", [command])
        assert (status, body["code"]) == (400, 50035)
        assert list(body["errors"]["0"]) == ["integration_types"]
        assert strict.commands[None][0]["integration_types"] == [0]
        with pytest.raises(Misuse, match="user install"):
            await look(strict, strict.user("ann", server=await strict.add_server(installed=False)))


async def test_the_bot_knows_active_threads_only_but_any_can_be_picked(d):
    active, archived = await d.add_thread(), await d.add_thread(archived=True)
    assert (await look(d))["threads"] == [active]
    await d.drop_gateway(resume=False)
    seen = await look(d, d.user("ann", channel_id=active), place=archived)
    assert (seen["threads"], seen["in_thread"]) == ([active], True)
    picked = seen["picked"]
    assert (picked["parent_id"], picked["thread_metadata"]["archived"]) == (d.channel_id, True)
    assert picked["permissions"] == picked["app_permissions"] == str(USUAL)

    await d.archive_thread(active)
    assert (await look(d))["threads"] == []
    assert (await request(d, "GET", f"channels/{active}"))[1]["thread_metadata"]["archived"]
    assert (await look(d, d.user("ann", channel_id=archived)))["threads"] == [archived]
    await d.delete_channel(d.channel_id)
    assert await post(d, archived) == (404, 10003)


async def test_a_post_opens_an_archived_thread_unless_it_is_locked(d):
    thread = await d.add_thread(archived=True)
    await d.set_bot_permissions(VIEW | SEND)
    assert await post(d, thread) == (403, 50013)
    await d.set_bot_permissions(VIEW | SEND_IN_THREADS)
    assert await post(d, thread) == OK
    assert (await look(d))["threads"] == [thread]

    message = f"channels/{thread}/messages/{d.posts[0].message.id}"
    await d.archive_thread(thread)
    assert await outcome(d, "PATCH", message, HELLO) == (400, 50083)
    await d.archive_thread(thread, locked=True)
    assert await post(d, thread) == await outcome(d, "DELETE", message) == (403, 50083)
    assert await post(d, await d.add_thread(locked=True)) == (403, 160005)
    with pytest.raises(Misuse, match="locked"):
        await look(d, d.user("ann", channel_id=thread))
    await d.set_bot_permissions(USUAL | MANAGE_THREADS)
    assert await post(d, thread) == OK


async def test_a_slow_upload_misses_the_deadline(d):
    d.upload_bits_per_second = 8 * len(b"picture") / (ANSWER_SECONDS + 0.1)
    d.answer_seconds = ANSWER_SECONDS
    assert (await d.slash("ann", "say")).kind is None
    await d.until(lambda: d.errors)
    assert codes(d) == [10062]


async def test_members_have_permissions_overrides_and_nicknames(d):
    mod = d.user("mod", permissions=MANAGE_MESSAGES, nick="Maud")
    seen = await look(d, mod)
    assert (seen["name"], seen["permissions"]) == ("Maud", USUAL | MANAGE_MESSAGES)
    assert (await look(d, d.user(mod, nick="Mo")))["name"] == "Mo"
    assert (await d.slash(mod, "moderate")).message.links == ["https://rules.invalid/"]

    d.allow_command("moderate", "ann")
    assert (await d.slash("ann", "moderate")).kind == 4
    for barred in ("bob", d.user("ann", server=await d.add_server())):
        with pytest.raises(Misuse, match="hidden"):
            await d.slash(barred, "moderate")


async def test_a_global_name_is_shown_where_there_is_no_nickname(d):
    taro = d.user("taro", global_name="山田太郎")
    for changes, shown in [({}, "山田太郎"), ({"dm": True}, "山田太郎"), ({"nick": "T"}, "T")]:
        assert (await look(d, d.user(taro, **changes)))["name"] == shown


async def test_an_injected_fault_carries_its_code(d):
    d.inject(403, "POST /channels", code=40333)
    assert [await post(d, d.channel_id) for _ in range(2)] == [(403, 40333), OK]


async def test_a_token_reaches_its_own_messages_by_id_until_it_expires(d):
    private, other = await d.slash("ann", "look"), await d.slash("ann", "status")

    def path(reply, message):
        return f"webhooks/{d.bot.id}/{reply.token}/messages/{message.id}"

    assert await outcome(d, "PATCH", path(private, private.message), HELLO) == OK
    assert (private.message.content, private.message.ephemeral) == ("hello", True)
    assert await outcome(d, "PATCH", path(private, other.message), HELLO) == (404, 10008)
    d.expire_tokens()
    assert await outcome(d, "DELETE", path(other, other.message)) == (401, 50027)

    async with unhurried() as floor:
        await floor.launch(FLOOR_BOT)
        table = (await floor.slash("ann", "move", "3 f")).message
        floor.expire_tokens()
        pressed = await floor.press("ann", table, "k:4")
        assert await outcome(floor, "DELETE", path(pressed, table)) == (204, None)


async def test_a_dm_must_be_opened_and_may_be_refused(d):
    ann = d.user("ann")
    assert await post(d, d.dm_channel(ann)) == (404, 10003)
    assert await outcome(d, "POST", "users/@me/channels", {"recipient_id": 1}) == (400, 50033)
    _, dm = await request(d, "POST", "users/@me/channels", {"recipient_id": int(ann.id)})
    assert (dm["id"], dm["recipients"][0]["id"]) == (d.dm_channel(ann), ann.id)
    assert await post(d, ann.id) == (404, 10003)
    assert await post(d, dm["id"], {"content": f"<@{ann.id}> @here"}) == OK
    assert (d.posts[0].message.viewer, d.posts[0].message.pinged) == (ann.id, {ann.id, "here"})
    d.refuse_dms(ann)
    assert await post(d, dm["id"]) == (403, 50007)
    assert (await d.slash(d.user(ann, dm=True), "status")).message.channel_id == dm["id"]


async def test_dms_can_be_opened_too_fast(d, clock):
    began = clock()
    d.limit_dm_opens(2, seconds=10)
    assert await open_dm(d, "ann") == OK
    clock.advance(seconds=9)
    assert [await open_dm(d, who) for who in ("ann", "bob")] == [OK, (400, 40003)]
    assert await post(d, d.dm_channel("bob")) == (404, 10003)
    assert await post(d, d.dm_channel("ann")) == OK
    clock.advance(seconds=1)
    assert [await open_dm(d, who) for who in ("bob", "cy")] == [OK, (400, 40003)]
    assert d.dm_opens == [began, began + 9, began + 10]


@pytest.mark.parametrize("defer", [False, True])
async def test_answers_can_be_forced_private_in_servers(d, defer):
    d.force_private("ann")
    answer, followup = await greet(d, "ann", "bob", defer=defer)
    for message in (answer, followup):
        assert (message.ephemeral, message.viewer, message.pinged) == (
            True,
            d.user("ann").id,
            set(),
        )
    assert followup.content.endswith("private: True")

    for free in ("bob", d.user("ann", dm=True)):
        answer, followup = await greet(d, free, "cy", defer=defer)
        assert not (answer.ephemeral or followup.ephemeral)
        assert followup.content.endswith("private: False")


async def test_only_a_new_message_pings(d):
    bob, cy = d.user("bob"), d.user("cy")
    answer, followup = await greet(d, "ann", bob)
    assert answer.pinged == followup.pinged == {bob.id}
    filled, followup = await greet(d, "ann", bob, defer=True)
    assert (filled.content, filled.pinged, followup.pinged) == (f"<@{bob.id}>", set(), {bob.id})

    path = f"channels/{d.channel_id}/messages/{answer.id}"
    assert await outcome(d, "PATCH", path, {"content": f"<@{cy.id}>"}) == OK
    assert answer.pinged == {bob.id}


async def test_uploads_can_be_barred_in_one_server(d):
    d.bar_uploads()
    reply = await d.slash("ann", "picture")
    assert (reply.kind, reply.text, reply.message.files) == (4, "400001", [])
    routes = [
        ("POST", f"webhooks/{d.bot.id}/{reply.token}"),
        ("PATCH", f"webhooks/{d.bot.id}/{reply.token}/messages/@original"),
        ("POST", f"channels/{await d.add_thread()}/messages"),
        ("PATCH", f"channels/{d.channel_id}/messages/{reply.message.id}"),
    ]
    for route in routes:
        assert await outcome(d, *route, HELLO, file=True) == (403, 400001)
    assert (reply.text, d.posts) == ("400001", [])
    for elsewhere in ({"dm": True}, {"server": await d.add_server()}):
        assert (await d.slash(d.user("ann", **elsewhere), "picture")).message.files

    d.bar_uploads(barred=False)
    for route in routes:
        assert await outcome(d, *route, HELLO, file=True) == OK


async def test_a_user_install_belongs_to_its_installer_whoever_presses(d):
    ann = d.user("ann", server=await d.add_server(installed=False))
    message = (await d.slash(ann, "owner")).message
    for presser in ("bob", "cy"):
        message = (await d.press(presser, message, "whose")).message
        assert message.content == ann.id
    of_the_server = (await d.slash("ann", "owner")).message
    assert (await d.press("bob", of_the_server, "whose")).message.content == "None"


async def test_a_nonce_stops_a_second_post_until_it_is_forgotten(d):
    once = HELLO | {"nonce": "daily", "enforce_nonce": True}
    assert [await post(d, d.channel_id, once) for _ in range(2)] == [OK, OK]
    assert len(d.posts) == 1
    d.forget_nonces()
    assert await post(d, d.channel_id, once) == OK
    assert len(d.posts) == 2


async def test_the_global_rate_limit(d, clock):
    clock.advance(seconds=1)  # since the bot logged in
    assert [await post(d, d.channel_id) for _ in range(50)] == [OK] * 50
    clock.advance(seconds=0.75)
    response, body = await exchange(d, "POST", f"channels/{d.channel_id}/messages", HELLO)
    assert (response.status, body["global"], body["retry_after"]) == (429, True, 0.25)
    assert response.headers["X-RateLimit-Scope"] == "global"
    assert (await d.slash("ann", "status")).kind == 4
    clock.advance(seconds=0.25)
    assert await post(d, d.channel_id) == OK
    assert (len(d.posts), d.rate_limited, d.errors) == (51, 1, [])


@pytest.mark.parametrize(("code", "scope", "remaining"), [(0, "user", "0"), (20028, "shared", "4")])
async def test_a_long_rate_limit_lasts_until_faults_are_cleared(d, code, scope, remaining):
    d.inject(429, "POST /channels", times=9, code=code, retry_after=1140)
    response, body = await exchange(d, "POST", f"channels/{d.channel_id}/messages", HELLO)
    assert (response.status, body["code"], body["retry_after"]) == (429, code, 1140)
    names = ("Retry-After", "X-RateLimit-Scope", "X-RateLimit-Remaining")
    assert [response.headers[name] for name in names] == ["1140", scope, remaining]
    d.clear_faults()
    assert await post(d, d.channel_id) == OK


async def test_a_button_has_a_url_or_a_custom_id_by_its_style(d):
    url = "https://rules.invalid/"
    for fields, expected in [
        ({"style": 5, "url": url}, OK),
        ({"style": 5, "url": url, "custom_id": "a"}, (400, 50035)),
        ({"style": 5, "url": "rules.invalid"}, (400, 50035)),
        ({"style": 1, "url": url}, (400, 50035)),
    ]:
        row = {"type": 1, "components": [{"type": 2, "label": "Rules", **fields}]}
        assert await post(d, d.channel_id, {"components": [row]}) == expected


def with_row(*components):
    return Message("1", "2", components=[{"type": 1, "components": list(components)}])


def test_the_options_of_a_full_menu_are_among_the_controls():
    check_message(message := with_row(MENU))
    assert list(message.controls) == [option["value"] for option in OPTIONS[:25]]
    assert message.controls["3"] == OPTIONS[3] | {"menu": "menu"}


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ([MENU | {"options": []}], "1-25 options"),
        ([MENU | {"options": OPTIONS}], "1-25 options"),
        ([MENU | {"options": OPTIONS[:1] * 2}], "doubled"),
        ([MENU | {"options": [{"label": "x" * 101, "value": "a"}]}], "option label"),
        ([MENU | {"options": [{"label": "a", "value": "x" * 101}]}], "option value"),
        ([MENU | {"placeholder": "x" * 151}], "over 150"),
        ([MENU, MENU | {"custom_id": "other"}], "one menu"),
        ([MENU, {"type": 2, "style": 2, "label": "Undo", "custom_id": "undo"}], "one menu"),
    ],
)
def test_a_faulty_menu_is_refused(row, why):
    with pytest.raises(Refusal, match=why):
        check_message(with_row(*row))


@pytest.mark.parametrize(
    ("part", "why"),
    [
        (LABEL | {"label": "x" * 46}, "over 45"),
        (LABEL | {"label": ""}, "needs its text"),
        (LABEL | {"description": "x" * 101}, "over 100"),
        (LABEL | {"component": BOX | {"max_length": 4001}}, "max_length"),
        ({"type": 1, "components": [BOX]}, "needs a label"),
        (BOX, "takes labels"),
    ],
)
def test_a_faulty_modal_is_refused(part, why):
    with pytest.raises(Refusal, match=why):
        check_modal({"title": "Move", "custom_id": "form", "components": [part]})


@pytest.mark.parametrize(
    ("allowed", "by_token", "expected"),
    [
        (None, False, {"1", "2", "3", "everyone"}),
        (None, True, {"1", "2"}),
        ({"parse": []}, False, set()),
        ({"users": [2, 4]}, False, {"2"}),
        ({"parse": ["everyone"], "roles": ["3"]}, True, {"3", "everyone"}),
    ],
)
def test_allowed_mentions_decide_who_is_pinged(allowed, by_token, expected):
    assert pinged("<@1> <@!2> <@&3> @everyone", allowed, by_token=by_token) == expected


def test_users_cannot_be_both_parsed_and_listed():
    with pytest.raises(Refusal, match="both"):
        pinged("<@1>", {"parse": ["users"], "users": [1]}, by_token=False)


async def test_a_role_is_given_only_with_the_permission_and_from_above(d):
    ann, role = d.user("ann"), await d.add_role("Champion")
    member = f"guilds/{d.guild_id}/members/{ann.id}"

    async def change(method):
        response, body = await exchange(d, method, f"{member}/roles/{role.id}")
        return response.status, body.get("code")

    assert await change("PUT") == (403, 50013)
    await d.set_bot_permissions(USUAL | MANAGE_ROLES)
    assert await change("PUT") == (204, None)
    assert (await exchange(d, "GET", member))[1]["roles"] == [role.id]
    await d.edit_role(role, position=BOT_POSITION + 1)
    assert (await change("DELETE"), role.holders) == ((403, 50013), {ann.id})
    await d.edit_role(role, position=1)
    assert (await change("DELETE"), role.holders) == ((204, None), set())
    await d.delete_role(role)
    assert await change("PUT") == (404, 10011)
    d.leave(ann)
    assert await change("PUT") == (404, 10007)


async def test_a_post_pings_only_a_mentionable_role_and_takes_one_thread(d):
    loud, quiet = await d.add_role("Loud", mentionable=True), await d.add_role("Quiet")
    messages = f"channels/{d.channel_id}/messages"
    _, post = await exchange(d, "POST", messages, {"content": f"<@&{loud.id}> <@&{quiet.id}>"})
    assert d.posts[0].message.pinged == {loud.id}

    async def start():
        return (await exchange(d, "POST", f"{messages}/{post['id']}/threads", {"name": "Day"}))[1]

    assert (await start())["code"] == 50013
    await d.set_bot_permissions(USUAL | START_THREADS)
    assert (await start())["id"] == post["id"]
    assert (await start())["code"] == 160004
    await exchange(d, "POST", f"channels/{post['id']}/messages", HELLO)
    assert d.posts[1].channel_id == post["id"]


def command(description="Beschreibung", choice="Wahl", choices=1):
    named = [{"name": "c", "name_localizations": {"de": choice}, "value": "v"}] * choices
    option = {"name": "o", "description": "o", "choices": named}
    localized = {"description": "d", "description_localizations": {"de": description}}
    return {"name": "n", "options": [option] * 4, **localized}


@pytest.mark.parametrize(
    ("too_long", "why"),
    [
        (command(description="ü" * 101), "description of 1-100"),
        (command(choice="ü" * 101), "choice: 1-100"),
        (command(choice="ü" * 100, choices=20), "over 8000"),
    ],
)
def test_a_commands_limits_hold_for_its_longest_localization(too_long, why):
    check_commands([command("ü" * 100, "ü" * 100, choices=19)])
    with pytest.raises(Refusal, match=why):
        check_commands([too_long])
