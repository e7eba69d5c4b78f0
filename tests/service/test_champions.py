"""Who is to be given the champion's role, and who is to lose it."""

from dataclasses import replace

import pytest

from bot.model.outbox import Shards
from bot.modes.daily.role_values import RoleFault
from bot.modes.daily.setup_refusals import NoLongerChampion, NotOurRole
from bot.modes.daily.values import DailyKind
from tests.dailies import enter, visit_id
from tests.players import ANN, BOB, CY, SERVER

CROWN, OTHER = 60, 61


class Guild:
    """The roles that members hold, changed as the courier does and only when it is due."""

    def __init__(self, service):
        self.service, self.held = service, set()

    async def holders(self, role_id=CROWN):
        roles, outbox = self.service.roles, self.service.outbox
        while items := await outbox.due(DailyKind.ROLES, Shards()):
            work = await roles.prepare(SERVER)
            for grant in work.grants:
                holding = grant.role_id, grant.player_id
                if grant.wanted and holding not in self.held:
                    await roles.claim(grant)
                    self.held.add(holding)
                elif grant.ours and not grant.wanted:
                    self.held.discard(holding)
                await roles.settle(grant)
            await outbox.settle(items[0], work.again_at)
        return {each for each in (ANN, BOB, CY) if (role_id, each.id) in self.held}


@pytest.fixture
async def guild(service, clock):
    """On the Monday after a week that went to Ann, then Bob, then Cy."""
    await service.setup.set_up(SERVER, champion_role_id=CROWN)
    await enter(service, {ANN: 30, BOB: 20, CY: 10})
    guild = Guild(service)
    assert not await guild.holders()
    clock.advance(days=7)
    return guild


async def test_the_role_moves_as_weeks_turn_and_a_tie_shares_it(service, guild, clock):
    await enter(service, {ANN: 5, BOB: 9, CY: 9})
    assert await guild.holders() == {ANN}
    clock.set("2026-03-15T23:59:59Z")
    assert await guild.holders() == {ANN}
    clock.advance(days=3)  # the bot was down when the week turned
    assert await guild.holders() == {BOB, CY}
    await enter(service, {ANN: 0})
    clock.advance(days=7)
    assert not await guild.holders()


async def test_a_strike_or_an_exclusion_moves_it_at_once(service, guild):
    assert await guild.holders() == {ANN}
    await service.moderation.set_struck(SERVER, struck := await visit_id(service, ANN, 1), True)
    assert await guild.holders() == {BOB}
    await service.servers.exclude(SERVER, BOB.id, True)
    assert await guild.holders() == {CY}
    await service.servers.exclude(SERVER, BOB.id, False)
    assert await guild.holders() == {BOB}
    await service.moderation.set_struck(SERVER, struck, False)
    assert await guild.holders() == {ANN}


async def test_a_private_champion_is_asked_first_and_again_each_week(service, guild, clock):
    roles = service.roles
    assert await guild.holders() == {ANN}
    assert await roles.week_to_ask_about(ANN) is None
    for each in (ANN, BOB):
        await service.players.prefer(each, private=True)
    assert not await guild.holders()
    sunday = await roles.week_to_ask_about(ANN)
    assert [await roles.week_to_ask_about(each) for each in (ANN, BOB)] == [None, None]
    assert not await guild.holders()
    await roles.accept(ANN, sunday)
    assert await guild.holders() == {ANN}
    await enter(service, {ANN: 5})
    clock.advance(days=7)
    with pytest.raises(NoLongerChampion):
        await roles.accept(ANN, sunday)
    assert (await guild.holders(), await roles.week_to_ask_about(ANN)) == (set(), sunday + 7)


async def test_a_ping_role_that_is_no_longer_set_is_taken_back(service, guild):
    await service.setup.set_up(SERVER, ping_role_id=CROWN + 1)
    await service.roles.switch_ping(BOB, CROWN + 1, has_it=False)
    await guild.holders()
    assert (CROWN + 1, BOB.id) in guild.held
    await service.setup.set_up(SERVER, ping_role_id=None)
    await guild.holders()
    assert (CROWN + 1, BOB.id) not in guild.held


async def test_it_stays_with_those_who_were_given_it_by_hand(service, guild):
    guild.held |= {(CROWN, ANN.id), (CROWN, CY.id)}
    assert await guild.holders() == {ANN, CY}
    await service.servers.exclude(SERVER, ANN.id, True)
    assert await guild.holders() == {ANN, BOB, CY}
    with pytest.raises(NotOurRole):
        await service.roles.switch_ping(CY, OTHER, has_it=True)


async def test_a_role_that_is_replaced_or_unset_is_taken_back(service, guild):
    assert await guild.holders() == {ANN}
    await service.setup.set_up(SERVER, champion_role_id=OTHER)
    assert (await guild.holders(), await guild.holders(OTHER)) == (set(), {ANN})
    await service.setup.set_up(SERVER, champion_role_id=None)
    assert not await guild.holders(OTHER)
    assert await service.roles.prepare(SERVER) == ([], None)


async def test_a_forgotten_player_loses_both_roles_and_then_leaves_no_row(service, guild):
    await service.roles.switch_ping(ANN, OTHER, has_it=False)
    assert await guild.holders() == await guild.holders(OTHER) == {ANN}
    await service.players.forget(ANN)
    assert (await guild.holders(), await guild.holders(OTHER)) == ({BOB}, set())
    async with service.database.read() as db:
        assert [row["player_id"] for row in await db.all("SELECT * FROM role_grants")] == [BOB.id]


async def test_a_deleted_role_is_unset_and_told_once_and_so_is_its_successor(service):
    for role_id in (CROWN, OTHER):
        server = await service.setup.set_up(SERVER, champion_role_id=role_id)
        assert await service.roles.untold_fault(SERVER) is None
        await service.roles.report(SERVER, role_id, RoleFault.DELETED)
        assert await service.setup.settings(SERVER) == replace(server, champion_role_id=None)
        assert await service.roles.untold_fault(SERVER) is RoleFault.DELETED
        await service.roles.fault_told(SERVER)
