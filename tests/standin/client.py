"""The part of Discord's client: turns what a person types into interaction data, or objects."""

from collections.abc import Sequence
from typing import Any

from . import payloads
from .limits import ALL, USUAL
from .records import Component, Json, Misuse, Server, User, nodes, possible
from .world import World

STRING, INTEGER, BOOLEAN, USER, CHANNEL, NUMBER = 3, 4, 5, 6, 7, 10
IN_SERVER, IN_DM = 0, 1
SERVER_INSTALL, USER_INSTALL = 0, 1

PARSERS = {
    STRING: str,
    INTEGER: int,
    BOOLEAN: lambda text: {"true": True, "false": False}[text.lower()],
    NUMBER: float,
}


def find_command(world: World, user: User, server: Server | None, name: str) -> Json:
    """The slash command of that name, if this user is offered it there."""
    offered = world.commands.get(None, [])
    if server and server.installed:
        offered = world.commands.get(server.id, []) + offered
    command = next((c for c in offered if c["name"] == name and c["type"] == 1), None)
    if command is None:
        raise Misuse(f"/{name} does not exist")

    by_default = (IN_SERVER, IN_DM) if command.get("dm_permission", True) else (IN_SERVER,)
    contexts = command.get("contexts") or by_default
    possible((IN_SERVER if server else IN_DM) in contexts, f"/{name} is not available here")
    if server and not server.installed:
        installs = command.get("integration_types") or (SERVER_INSTALL,)
        possible(USER_INSTALL in installs, f"/{name} is not available under a user install")
    if server and not user.admin and command["default_member_permissions"] is not None:
        needed = int(command["default_member_permissions"])
        possible(needed and needed & USUAL == needed, f"/{name} is hidden from {user.name}")
    return command


def command_data(
    world: World,
    server: Server | None,
    command: Json,
    positional: Sequence[Any],
    named: Json,
    focus: str | None = None,
) -> Json:
    """A filled-in command; with `focus`, one whose option of that name is still being typed."""
    declared = {option["name"]: option for option in command.get("options", ())}
    values = dict(zip(declared, positional, strict=False)) | named
    fits = len(values) == len(positional) + len(named) and values.keys() <= declared.keys()
    possible(fits, f"/{command['name']} takes {list(declared)}")
    if focus:
        possible(declared[focus].get("autocomplete"), f"{focus} has no autocomplete")
    else:
        for name, option in declared.items():
            possible(name in values or not option.get("required"), f"{name} is required")

    options = []
    resolved: Json = {}
    for name, value in values.items():
        entry = {"name": name, "type": declared[name]["type"]}
        if name == focus:
            entry.update(value=value, focused=True)
        elif entry["type"] == USER:
            user = value if isinstance(value, User) else world.user(value)
            resolved.setdefault("users", {})[user.id] = payloads.user(user)
            entry["value"] = user.id
        elif entry["type"] == CHANNEL:
            if not server or str(value) not in server.channel_ids:
                raise Misuse(f"{name}: pass the id of a channel of this server")
            channel = payloads.channel(server, str(value)) | {"permissions": str(ALL)}
            resolved.setdefault("channels", {})[channel["id"]] = channel
            entry["value"] = channel["id"]
        else:
            entry["value"] = _plain_value(declared[name], value)
        options.append(entry)
    identity = {key: command[key] for key in ("id", "name", "type", "guild_id") if key in command}
    return identity | {"options": options, "resolved": resolved}


def _plain_value(option: Json, given: Any) -> Any:
    name, kind = option["name"], option["type"]
    if choices := option.get("choices"):
        chosen = [c["value"] for c in choices if str(given) in (str(c["value"]), c["name"])]
        possible(chosen, f"{name}: {given!r} is not one of the choices")
        given = chosen[0]
    try:
        value = PARSERS[kind](str(given))
    except (KeyError, ValueError):
        raise Misuse(f"{name}: cannot send {given!r} as option type {kind}") from None
    if kind == STRING:
        fits = option.get("min_length", 0) <= len(value) <= option.get("max_length", 6000)
    else:
        fits = option.get("min_value", 1 - 2**53) <= value <= option.get("max_value", 2**53 - 1)
    possible(fits, f"{name}: out of range")
    return value


def modal_data(modal: Json, positional: Sequence[str], by_custom_id: dict[str, str]) -> Json:
    """A filled-in modal. An input that is given no value keeps its default."""
    in_order = iter(positional)
    parts = []
    for part in modal["components"]:
        for box in nodes(part):
            if box.get("type") != Component.TEXT_INPUT:
                continue
            value = by_custom_id.get(box["custom_id"], next(in_order, box.get("value", "")))
            if value or box.get("required", True):
                fits = (box.get("min_length") or 1) <= len(value) <= (box.get("max_length") or 4000)
                possible(fits, f"the form refuses {value!r}")
            filled = {"type": Component.TEXT_INPUT, "custom_id": box["custom_id"], "value": value}
            if part["type"] == Component.ROW:
                parts.append({"type": Component.ROW, "components": [filled]})
            else:
                parts.append({"type": Component.LABEL, "component": filled})
    return {"custom_id": modal["custom_id"], "components": parts}
