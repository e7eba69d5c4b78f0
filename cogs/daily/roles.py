"""Giving and taking back the champion's role and the post's ping role."""

import logging

import discord

from bot.i18n import gettext
from bot.model.outbox import Topic
from bot.modes.daily.days import server_of
from bot.modes.daily.feature import DailyFeature
from bot.modes.daily.role_values import Grant, RoleFault
from bot.modes.daily.setup_refusals import NoPingRole
from bot.modes.daily.values import DailyKind
from bot.presentation.words import prose
from cogs.daily.channels import LOOK_AGAIN_SECONDS, managed_server
from cogs.daily.presses import SwitchPing, TakeCrown
from cogs.daily.role_checks import fault_words, role_fault
from cogs.ui.cog import Cog, FeatureCog
from cogs.ui.outbox import Courier
from cogs.ui.reply import Reply
from cogs.ui.requests import UNKNOWN_MEMBER, UNKNOWN_ROLE, RequestFailed, discord_request
from cogs.ui.responder import Responder
from cogs.ui.router import Route, on
from cogs.ui.text import role_link

log = logging.getLogger(__name__)


class RolesCog(FeatureCog[DailyFeature]):
    """The courier that changes members' roles, and the buttons that ask for one."""

    kind = DailyFeature

    def routes(self) -> list[Route]:
        return [on(SwitchPing, self._switch_ping), on(TakeCrown, self._take_crown)]

    def couriers(self) -> dict[str, Courier]:
        return {DailyKind.ROLES: self._deliver}

    async def cog_load(self) -> None:
        await super().cog_load()
        self.bot.outbox.needing_servers.add(DailyKind.ROLES)
        self.bot.after_answer.append(self._tell_admin)

    @Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self.feature.roles.report(role.guild.id, role.id, RoleFault.DELETED)

    @Cog.listener()
    async def on_guild_role_update(self, _: discord.Role, role: discord.Role) -> None:
        """An admin who mends a permission or the order of roles should see it work at once."""
        await self.feature.roles.retry(role.guild.id)

    async def _deliver(self, topic: Topic) -> int | None:
        server_id, roles, now = topic.subject_id, self.feature.roles, self.service.now()
        work = await roles.prepare(server_id)
        if not work.grants:
            return work.again_at
        guild, faults = self.bot.get_guild(server_id), {}
        if guild is None or guild.unavailable:  # its roles are not known, so none counts as deleted
            return now + LOOK_AGAIN_SECONDS
        for grant in work.grants:
            if grant.role_id not in faults and (fault := await self._change(guild, grant)):
                faults[grant.role_id] = fault
        for role_id, fault in faults.items():
            log.warning("server %d cannot have role %d changed: %s", server_id, role_id, fault)
            await roles.report(server_id, role_id, fault)
        return now + LOOK_AGAIN_SECONDS if faults else now

    async def _change(self, guild: discord.Guild, grant: Grant) -> RoleFault | None:
        if grant.wanted or grant.ours:
            if fault := role_fault(guild, grant.role_id, giving=grant.wanted):
                return fault
            try:
                await self._ask_discord(guild, grant)
            except RequestFailed as error:
                if not error.lasting:
                    raise
                if not grant.ours:
                    await self.feature.roles.disclaim(grant)
                if error.code != UNKNOWN_MEMBER:  # whoever has left has no role to gain or lose
                    return RoleFault.DELETED if error.code == UNKNOWN_ROLE else RoleFault.REFUSED
        await self.feature.roles.settle(grant)
        return None

    async def _ask_discord(self, guild: discord.Guild, grant: Grant) -> None:
        await self.bot.pacer.wait_turn()
        with discord_request():
            member = await guild.fetch_member(grant.player_id)
        if (member.get_role(grant.role_id) is not None) == grant.wanted:
            return
        if grant.wanted:
            await self.feature.roles.claim(grant)
        await self.bot.pacer.wait_turn()
        change = member.add_roles if grant.wanted else member.remove_roles
        with discord_request():
            await change(discord.Object(grant.role_id), reason="Alleys")

    async def _tell_admin(self, responder: Responder) -> None:
        server_id, roles = managed_server(responder), self.feature.roles
        if server_id and (fault := await roles.untold_fault(server_id)):
            news = gettext("I could not change a role that {command} names.", command="`/setup`")
            if await responder.try_to_send(Reply(prose(news, fault_words(self.bot, fault)))):
                await roles.fault_told(server_id)

    async def _switch_ping(self, responder: Responder, _: SwitchPing) -> None:
        caller, member = responder.caller, responder.interaction.user
        role_id = (await self.feature.setup.settings(server_id := server_of(caller))).ping_role_id
        if role_id is None:
            raise NoPingRole
        has_it = isinstance(member, discord.Member) and member.get_role(role_id) is not None
        fault = role_fault(self.bot.get_guild(server_id), role_id, giving=not has_it)
        if fault is RoleFault.UNSEEN:
            await responder.send(Reply(fault_words(self.bot, fault)))
            return
        if fault:
            await self.feature.roles.report(server_id, role_id, fault)
            cannot = gettext("I cannot change that role for you. An admin can mend this:")
            await responder.send(Reply(prose(cannot, fault_words(self.bot, fault))))
            return
        await self.feature.roles.switch_ping(caller, role_id, has_it)
        if has_it:
            told = gettext(
                "I am taking {role} off you, so the post will not ping you.",
                role=role_link(role_id),
            )
        else:
            told = gettext(
                "I am giving you {role}, which the post pings. Press again to stop.",
                role=role_link(role_id),
            )
        await responder.send(Reply(told))

    async def _take_crown(self, responder: Responder, press: TakeCrown) -> None:
        await self.feature.roles.accept(responder.caller, press.sunday)
        await responder.edit(Reply(gettext("The role is on its way.")))
