"""What Discord refuses: sizes, counts, deadlines and the global rate limit."""

import re
from collections import deque

from .records import (
    EMBED_TEXT,
    Answer,
    Component,
    Interaction,
    Json,
    Message,
    nodes,
    strings,
)

TOKEN = "standin.fake.token"

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
NONCE_SECONDS = 2 * 60  # Discord says only "a few minutes"
REQUESTS_PER_SECOND = 50
USER_INSTALL_FOLLOWUPS = 5
MAX_FILE = 10 << 20
LINK_STYLE = 5
COUNTED = ("name", "description", "value")  # towards a command's size, each in its longest wording

EMBED_LENGTHS = {"title": 256, "description": 4096, "name": 256, "value": 1024, "text": 2048}
COMPONENT_LENGTHS = {
    Component.BUTTON: {"label": 80, "url": 512},
    Component.MENU: {"placeholder": 150},
    Component.USER_SELECT: {"placeholder": 150},
    Component.ROLE_SELECT: {"placeholder": 150},
    Component.CHANNEL_SELECT: {"placeholder": 150},
    Component.TEXT_INPUT: {"label": 45, "placeholder": 100, "value": 4000},
    Component.LABEL: {"label": 45, "description": 100},
}

NEW_MESSAGE = {Answer.MESSAGE, Answer.DEFERRED_MESSAGE}
SAME_MESSAGE = {Answer.UPDATE, Answer.DEFERRED_UPDATE}
ALLOWED_ANSWERS = {
    Interaction.COMMAND: NEW_MESSAGE | {Answer.MODAL},
    Interaction.PRESS: NEW_MESSAGE | SAME_MESSAGE | {Answer.MODAL},
    Interaction.AUTOCOMPLETE: {Answer.CHOICES},
    Interaction.MODAL_SUBMIT: NEW_MESSAGE | SAME_MESSAGE,
}


class Refusal(Exception):
    """An error from the API. The defaults are Discord's "Invalid Form Body"."""

    def __init__(
        self, why: str, status: int = 400, code: int = 50035, errors: Json | None = None
    ) -> None:
        super().__init__(why)
        self.status = status
        self.code = code
        self.body: Json = {"code": code, "message": why}
        if errors:
            self.body.update(message="Invalid Form Body", errors=errors)


def need(ok: object, why: str, status: int = 400, code: int = 50035) -> None:
    if not ok:
        raise Refusal(why, status, code)


class GlobalRateLimit:
    """A sliding window, so a bot that passes here passes wherever Discord starts its second."""

    def __init__(self) -> None:
        self._admitted: deque[float] = deque(maxlen=REQUESTS_PER_SECOND)

    def retry_after(self, now: float) -> float:
        """Admit a request and return 0, or return the seconds until one would be admitted."""
        if len(self._admitted) == REQUESTS_PER_SECOND and now < self._admitted[0] + 1:
            return self._admitted[0] + 1 - now
        self._admitted.append(now)
        return 0


def check_message(message: Message) -> None:
    shows = message.content.strip() or message.embeds or message.components or message.files
    need(shows, "empty message", code=50006)
    need(len(message.content) <= 2000, "content: over 2000 characters")
    need(len(message.files) <= 10, "over 10 files")
    for file in message.files:
        need(file.size <= MAX_FILE, "file over 10 MiB", 413, 40005)
        need(len(file.description or "") <= 1024, "alt text: over 1024 characters")
    _check_embeds(message)
    need(len(message.components) <= 5, "over 5 rows")
    for row in message.components:
        kinds = [child["type"] for child in row.get("components", ())]
        need(row["type"] == Component.ROW, "only action rows are modelled")
        buttons = set(kinds) == {Component.BUTTON} and len(kinds) <= 5
        menu = len(kinds) == 1 and kinds[0] in (Component.MENU, *Component.PICKERS)
        need(buttons or menu, "row: 1-5 buttons, or one menu")
    _check_components(message.components)


def _check_embeds(message: Message) -> None:
    embeds = message.embeds
    need(len(embeds) <= 10, "over 10 embeds")
    need(all(len(embed.get("fields", ())) <= 25 for embed in embeds), "embed: over 25 fields")
    for key, most in EMBED_LENGTHS.items():
        for text in strings(embeds, key):
            need(len(text) <= most, f"embed {key}: over {most} characters")
    need(sum(map(len, strings(embeds, *EMBED_TEXT))) <= 6000, "embeds: over 6000 characters")
    attached = {f"attachment://{file.filename}" for file in message.files}
    for url in strings(embeds, "url"):
        need(url in attached or not url.startswith("attachment://"), f"not attached: {url}")


def _check_components(components: list[Json]) -> None:
    ids = strings(components, "custom_id")
    need(len(ids) == len(set(ids)), "custom_id: not unique")
    need(all(0 < len(custom_id) <= 100 for custom_id in ids), "custom_id: 1-100 characters")
    for node in nodes(components):
        for key, most in COMPONENT_LENGTHS.get(node.get("type", 0), {}).items():
            need(len(node.get(key) or "") <= most, f"component {key}: over {most} characters")
        if node.get("type") == Component.BUTTON:
            _check_button(node)
        elif node.get("type") == Component.MENU:
            _check_options(node["options"])


def _check_options(options: list[Json]) -> None:
    need(0 < len(options) <= 25, "menu: 1-25 options")
    need(len({each["value"] for each in options}) == len(options), "menu: a value is doubled")
    for each in options:
        need(0 < len(each["label"]) <= 100, "option label: 1-100 characters")
        need(0 < len(each["value"]) <= 100, "option value: 1-100 characters")


def _check_button(button: Json) -> None:
    need(button.get("label") or button.get("emoji"), "button: needs a label or an emoji")
    url, custom_id = button.get("url"), button.get("custom_id")
    if button.get("style") == LINK_STYLE:
        need(url and not custom_id, "link button: needs a url and no custom_id")
        need(re.fullmatch(r"(https?|discord)://\S+", url), "link button: not a URL")
    else:
        need(custom_id and not url, "button: needs a custom_id and no url")


def check_choices(choices: list[Json]) -> None:
    need(len(choices) <= 25, "over 25 choices")
    names = [name for choice in choices for name in _wordings(choice, "name")]
    for text in (*names, *strings(choices, "value")):
        need(0 < len(text) <= 100, "choice: 1-100 characters")


def check_modal(modal: Json) -> None:
    need(0 < len(modal["title"]) <= 45, "modal title: 1-45 characters")
    need(0 < len(modal["components"]) <= 5, "modal: 1-5 inputs")
    _check_components([modal])
    for part in modal["components"]:
        match part:
            case {"type": Component.LABEL, "component": box}:
                need(part.get("label"), "label: needs its text")
                _check_text_input(box)
            case {"type": Component.ROW, "components": [box]}:
                need(box.get("label"), "text input in a row: needs a label")
                _check_text_input(box)
            case _:
                is_text = part["type"] == Component.TEXT_DISPLAY
                need(is_text, "modal: takes labels, text, and rows of one input")


def _check_text_input(box: Json) -> None:
    need(box["type"] == Component.TEXT_INPUT, "only text inputs are modelled")
    need(box.get("custom_id"), "text input: needs a custom_id")
    need(box.get("style") in (1, 2), "text input: style 1 or 2")
    for key, least in (("min_length", 0), ("max_length", 1)):
        need(box.get(key) is None or least <= box[key] <= 4000, f"{key}: {least}-4000")


def check_installs(commands: list[Json], supported: list[int]) -> None:
    """Discord documents this rule but not its error, so the inner code and words are made up."""
    why = "not an installation context of this application"
    errors = {
        str(index): {"integration_types": {"_errors": [{"code": "UNDOCUMENTED", "message": why}]}}
        for index, command in enumerate(commands)
        if set(command.get("integration_types") or ()) - set(supported)
    }
    if errors:
        raise Refusal(f"integration_types: {why}", errors=errors)


def check_commands(commands: list[Json]) -> None:
    slash = [command for command in commands if command.get("type", 1) == 1]
    need(len(slash) <= 100, "over 100 commands")
    need(len({command["name"] for command in slash}) == len(slash), "command names: not unique")
    for command in slash:
        size = sum(
            max(map(len, _wordings(node, key))) for node in nodes(command) for key in COUNTED
        )
        need(size <= 8000, f"{command['name']}: over 8000 characters")
        for part in (command, *command.get("options", ())):
            for name in _wordings(part, "name"):
                need(re.fullmatch(r"[-'\w]{1,32}", name) and name == name.lower(), f"name {name!r}")
            name = part["name"]
            for text in _wordings(part, "description"):
                need(0 < len(text) <= 100, f"{name}: description of 1-100 characters")
            need(len(part.get("options", ())) <= 25, f"{name}: over 25 options")
            check_choices(part.get("choices", []))


def _wordings(node: Json, key: str) -> list[str]:
    """A field's text, which is empty if it has none, and each of its localizations."""
    text = node[key] if isinstance(node.get(key), str) else ""
    return [text, *(node.get(f"{key}_localizations") or {}).values()]
