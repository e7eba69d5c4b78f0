"""Every marked message can be extracted and translated, and is given its own placeholders."""

import ast
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from tools.messages import ROOT, template

LEADING_TEXTS = {"N_": 1, "Nn_": 2, "gettext": 1, "ngettext": 2, "pgettext": 2}
MARKS = ("N_", "Nn_")
SOURCES = sorted(path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py"))


def calls(node, at_import=True):
    """Each call that marks or translates: its name, itself, and whether an import runs it."""
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func).removeprefix("i18n.")
        if name in LEADING_TEXTS:
            yield name, node, at_import
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in ast.iter_child_nodes(node):
        in_body = is_function and (child is node.body or isinstance(child, ast.stmt))
        yield from calls(child, at_import and not in_body)


def is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def may_be_marked(node):
    """Whether an expression can stand for a message that is marked elsewhere."""
    match node:
        case ast.IfExp(body=one, orelse=other):
            return may_be_marked(one) and may_be_marked(other)
        case ast.Call(func=ast.Attribute(attr="format" | "join")):
            return False
    return not isinstance(node, ast.JoinedStr | ast.BinOp | ast.Constant)


def messages_of(name, call):
    """The one or two forms of a call's message, without its context."""
    texts = call.args[: LEADING_TEXTS[name]]
    if name == "pgettext":
        return texts[1:]
    return texts[:1] if isinstance(texts[0], ast.Starred) else texts


def fault_in(name, call, at_import):
    if at_import and name not in MARKS:
        return "translated at import"
    messages = messages_of(name, call)
    if not all(map(is_literal, call.args[: LEADING_TEXTS[name]])):
        marked_elsewhere = name in ("gettext", "ngettext") and all(map(may_be_marked, messages))
        return None if marked_elsewhere else "not a literal"
    fields = [field for text in messages for _, field, _, _ in Formatter().parse(text.value)]
    wanted = set(fields) - {None}
    if not all(field.isidentifier() for field in wanted):
        return "a placeholder is not named"
    if name in MARKS:
        return None
    given = {keyword.arg for keyword in call.keywords}
    if name == "ngettext":
        wanted -= {"count"}
    fits = given - {None} <= wanted if None in given else given == wanted  # None stands for **
    return None if fits else "other values than its placeholders"


def faults(source):
    found = ((call[1].lineno, fault_in(*call)) for call in calls(ast.parse(source)))
    return [(line, fault) for line, fault in found if fault]


def test_no_message_has_a_fault():
    assert [
        f"{path.relative_to(ROOT)}:{line}: {fault}"
        for path in SOURCES
        for line, fault in faults(path.read_text(encoding="utf-8"))
    ] == []


def test_the_extractor_finds_every_message():
    catalogue = read_po(BytesIO(template()))
    extracted = {each.id[0] if each.pluralizable else each.id for each in catalogue if each.id}
    marked = {
        first.value
        for path in SOURCES
        for name, call, _ in calls(ast.parse(path.read_text(encoding="utf-8")))
        if is_literal(first := messages_of(name, call)[0])
    }
    assert len(marked) > 100
    assert marked == extracted


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("N_(text)", "not a literal"),
        ("lambda: gettext(f'{n} home')", "not a literal"),
        ("lambda: gettext('a' + b)", "not a literal"),
        ("lambda: gettext('{n}'.format(n=1))", "not a literal"),
        ("lambda: gettext('a' if b else 'c')", "not a literal"),
        ("lambda: pgettext(context, 'a')", "not a literal"),
        ("N_('{} home')", "a placeholder is not named"),
        ("Nn_('one', '{0} more')", "a placeholder is not named"),
        ("N_('{game.deal}')", "a placeholder is not named"),
        ("lambda: gettext('{name} won')", "other values than its placeholders"),
        ("lambda: i18n.gettext('Won', name=1)", "other values than its placeholders"),
        ("lambda: gettext('{a}', b=1, **more)", "other values than its placeholders"),
        ("lambda: ngettext('{count}', '{count} {of}', 2)", "other values than its placeholders"),
        ("A = gettext('a')", "translated at import"),
        ("def f(label=gettext('a')): pass", "translated at import"),
        ("def f(): return gettext(MARKED, a=1), ngettext(*MARKED, 2)", None),
        ("lambda: ngettext('{name} has one', '{name} has {count}', 2, name=1)", None),
    ],
)
def test_each_fault_is_told(source, fault):
    assert faults(source) == ([(1, fault)] if fault else [])
