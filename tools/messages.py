"""Writes the template of every message that a player reads: `python -m tools.messages`.

It also gives each catalogue the new messages, untranslated, and takes out those that have gone.
With `--check` it writes nothing, and fails if the template is out of date.
"""

import sys
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
TEMPLATE = ROOT / "assets" / "messages.pot"
_MARKS = {"gettext": (1,), "N_": (1,), "ngettext": (1, 2), "Nn_": (1, 2), "pgettext": ((1, "c"), 2)}


@cache
def template() -> bytes:
    """Return the template. It has no date and no line numbers, so only new words change it."""
    catalogue = Catalog()
    for package in ("bot", "cogs"):
        found = extract_from_dir(ROOT / package, keywords=_MARKS, comment_tags=["Translators:"])
        for file, _, message, comments, context in found:
            where = [(f"{package}/{Path(file).as_posix()}", 0)]
            catalogue.add(message, None, where, auto_comments=comments, context=context)
    written = BytesIO()
    write_po(written, catalogue, width=100, omit_header=True, include_lineno=False)
    return b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n' + written.getvalue()


def update(path: Path) -> None:
    """Make a catalogue's messages those of the template. An empty file gets its header too."""
    catalogue = read_po(BytesIO(path.read_bytes()), path.stem)
    catalogue.update(read_po(BytesIO(template())), no_fuzzy_matching=True)
    written = BytesIO()
    write_po(written, catalogue, 100, no_location=True, omit_header=True, ignore_obsolete=True)
    fields = ("Language", "Content-Type", "Plural-Forms")
    header = "".join(f'"{k}: {v}\\n"\n' for k, v in catalogue.mime_headers if k in fields)
    path.write_bytes(f'msgid ""\nmsgstr ""\n{header}\n'.encode() + written.getvalue())


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        TEMPLATE.write_bytes(template())
        for each in TEMPLATE.with_name("languages").glob("*.po"):
            update(each)
    elif TEMPLATE.read_bytes() != template():
        sys.exit(f"{TEMPLATE.name} is out of date. Run: make messages")
