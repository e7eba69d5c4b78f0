"""The part of Discord's client: turns what a person types into interaction data, or objects."""

from collections.abc import Sequence
from typing import Any

from . import payloads, permissions
from .records import Component, Install, Json, Misuse, Role, Server, User, nodes, possible
from .world import World

STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE, NUMBER = 3, 4, 5, 6, 7, 8, 10
IN_SERVER, IN_DM = 0, 1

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
        offered_to_users = world.user_install and Install.USER in command["integration_types"]
        possible(offered_to_users, f"/{name} is not available under a user install")
    if server:
        possible(_may_use(user, server, command), f"/{name} is hidden from {user.name}")
    return command


def _may_use(user: User, server: Server, command: Json) -> bool:
    held, default = permissions.of_member(user, server), command["default_member_permissions"]
    if default is None or held & permissions.ADMIN:
        return True
    needed = int(default)  # 0 keeps a command to admins
    return 0 < needed == held & needed or (command["name"], user.id) in server.overrides


def command_data(
    world: World,
    by: User,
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
            if server:
                resolved.setdefault("members", {})[user.id] = payloads.picked_member(user, server)
            entry["value"] = user.id
        elif entry["type"] == CHANNEL:
            channel = _channel(world, by, server, declared[name], value)
            resolved.setdefault("channels", {})[channel["id"]] = channel
            entry["value"] = channel["id"]
        elif entry["type"] == ROLE:
            role = _role(server, value)
            resolved.setdefault("roles", {})[role["id"]] = role
            entry["value"] = role["id"]
        else:
            entry["value"] = _plain_value(declared[name], value)
        options.append(entry)
    identity = {key: command[key] for key in ("id", "name", "type", "guild_id") if key in command}
    return identity | {"options": options, "resolved": resolved}


def picker_data(world: World, by: User, server: Server | None, picker: Json, value: Any) -> Json:
    """A user, a role, or a channel's id, picked in a select of that kind."""
    more = {}
    if picker["type"] == Component.USER_SELECT:
        kind, picked = "users", payloads.user(value)
        more = {"members": {value.id: payloads.picked_member(value, server)}}
    elif picker["type"] == Component.ROLE_SELECT:
        kind, picked = "roles", _role(server, value)
    else:
        kind, picked = "channels", _channel(world, by, server, picker, value)
    return {
        "component_type": picker["type"],
        "custom_id": picker["custom_id"],
        "values": [picked["id"]],
        "resolved": {kind: {picked["id"]: picked}, **more},
    }


def _channel(world: World, by: User, server: Server | None, asked: Json, given: Any) -> Json:
    is_here = server and world.channels.get(str(given)) is server
    possible(is_here, "pass the id of a channel or thread of this server")
    channel, kinds = payloads.picked_channel(world, str(given), by), asked.get("channel_types")
    possible(not kinds or channel["type"] in kinds, "not that kind of channel")
    return channel


def _role(server: Server | None, given: Any) -> Json:
    is_here = server and isinstance(given, Role) and given.id in server.all_roles
    possible(is_here, "pass a role of this server")
    return payloads.role(given)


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
