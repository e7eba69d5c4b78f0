"""A member's name follows their latest command, and never reorders the text around it."""

from tests.e2e.winning import WRITTEN

RIGHT_TO_LEFT = "\u202eשרה 7"
ISOLATED = "\u2068שרה 7\u2069"


async def test_a_new_right_to_left_name_shows_everywhere_and_is_isolated(host):
    await host.slash("ann", "daily")
    daily = (await host.slash("ann", "resign")).message
    await host.begin("ann")
    await host.slash("ann", "move", WRITTEN[0])
    table = (await host.slash("ann", "resign")).message
    renamed = host.user("ann", nick=RIGHT_TO_LEFT)
    await host.slash(renamed, "help")

    shown = [await host.slash("bob", "leaderboard"), await host.tap("bob", table, "Retry")]
    shown.append(await host.slash("bob", "stats", player=renamed))
    await host.tap("bob", shown[1].message, "Play this deal")
    shown.append(await host.slash("bob", "resign"))
    shown += [await host.tap(renamed, daily, "Share"), await host.slash(renamed, "table")]

    for reply in shown:
        text = reply.message.content
        assert ISOLATED in text
        assert "שרה" not in text.replace(ISOLATED, "")
        assert "\u202e" not in text
    assert f"This is {ISOLATED}'s game" in shown[1].text
    assert "On this deal: bob" in shown[3].text


async def test_a_nickname_stays_in_its_own_server(host):
    await host.begin("ann")
    await host.slash("ann", "move", WRITTEN[0])
    table = (await host.slash("ann", "resign")).message
    elsewhere = await host.add_server()

    await host.slash(host.user("ann", nick="Captain", server=elsewhere), "new")

    assert "This is ann's game" in (await host.tap("bob", table, "Retry")).text
