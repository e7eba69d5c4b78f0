"""Whose language an answer is in, and the translation of the commands."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.engine.errors import Refusal
from bot.i18n import N_, Language, gettext, speak, spoken
from bot.languages import codes, language, own_name
from bot.model.players import Spoken
from bot.service import Service

AUTOMATIC = "automatic"
"""The value of the choice that leaves a language to Discord."""
_AUTOMATIC_NAME = N_("automatic")
# Names stay as they are, so that a command can be passed on to a speaker of any language.
_TRANSLATED = (Location.command_description, Location.parameter_description, Location.choice_name)


def language_choices() -> dict[str, str]:
    """Return the name of each value that a language can be set to. The first is marked by `N_`."""
    return {AUTOMATIC: _AUTOMATIC_NAME, **{code: own_name(code) for code in codes()}}


def choice_name(code: str | None) -> str:
    return own_name(language(code).code) if code else gettext(_AUTOMATIC_NAME)


def player_language(interaction: discord.Interaction, chosen: str | None = None) -> Language:
    return language(chosen or interaction.locale.value)


class Languages:
    """Finds the language of a player, and of what belongs to a channel."""

    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._service = client, service

    async def speak_to(self, interaction: discord.Interaction) -> Spoken:
        """Speak the player's language for the rest of this task, and return what is stored."""
        stored = Spoken()
        with suppress(Refusal):  # without the database, their Discord's will do
            stored = await self._service.players.spoken(interaction.user.id)
        speak(player_language(interaction, stored.language))
        return stored

    async def of_channel(
        self, interaction: discord.Interaction, server_id: int | None, starters: str | None = None
    ) -> Language:
        """Return the language for all to read. `starters` is that of the player unless given."""
        is_community = interaction.guild and "COMMUNITY" in interaction.guild.features
        locale = interaction.guild_locale if is_community else None
        return await self._chosen_or(server_id, locale, starters or spoken().code)

    async def of_server(self, server_id: int | None, starters: str | None = None) -> Language:
        """Return the same, for a message that answers nobody."""
        guild = self._client.get_guild(server_id or 0)
        locale = guild.preferred_locale if guild and "COMMUNITY" in guild.features else None
        return await self._chosen_or(server_id, locale, starters)

    async def _chosen_or(
        self, server_id: int | None, locale: discord.Locale | None, starters: str | None
    ) -> Language:
        chosen = await self._service.servers.language(server_id) if server_id else None
        return language(chosen or (locale.value if locale else starters))


class CommandTranslator(app_commands.Translator):
    """Gives Discord the commands' descriptions and choices in each language."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        translated = language(locale.value).translations.gettext(string.message)
        return None if translated == string.message else translated
