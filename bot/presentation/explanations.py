"""What a hinted move is for, and what a losing move did, in whole sentences."""

from bot.engine.play_words import play_words
from bot.engine.plays import Play, play_of
from bot.engine.position import Place, Position
from bot.i18n import N_, Nn_, gettext, ngettext, pgettext
from bot.i18n import number as quantity
from bot.model.events import Hinted
from bot.model.findings import Aim, AimKind, Harm, HarmKind, Purpose, PurposeKind

_PLANS = {
    AimKind.SEND_HOME: Nn_(
        "The plan is to send {card} home: {number} move.",
        "The plan is to send {card} home: {number} moves.",
    ),
    AimKind.FREE: Nn_(
        "The plan is to free {card} in row {place}: {number} move.",
        "The plan is to free {card} in row {place}: {number} moves.",
    ),
    AimKind.EMPTY_ROW: Nn_(
        "The plan is to empty row {place}: {number} move.",
        "The plan is to empty row {place}: {number} moves.",
    ),
    AimKind.BUILD: Nn_(
        "The plan is to build {card} on {base} in row {place}: {number} move.",
        "The plan is to build {card} on {base} in row {place}: {number} moves.",
    ),
    AimKind.PARK_IN_ROW: Nn_(
        "The plan is to park {card} in row {place}: {number} move.",
        "The plan is to park {card} in row {place}: {number} moves.",
    ),
    AimKind.PARK_IN_CELL: Nn_(
        "The plan is to park {card} in cell {place}: {number} move.",
        "The plan is to park {card} in cell {place}: {number} moves.",
    ),
}
_PURPOSES = {
    # Translators: in this and the next few, "it" is the move that has just been hinted.
    PurposeKind.WINS: N_("It wins the game."),
    PurposeKind.FREES: N_("It frees {card}."),
    PurposeKind.EMPTIES_ROW: N_("It empties row {place}."),
    PurposeKind.CLEARS_CELL: N_("It clears cell {place}."),
    PurposeKind.MAKES_ROOM: N_("It makes room for {card}."),
    PurposeKind.UNCOVERS: N_("It uncovers {card}."),
    PurposeKind.DIGS: N_("It digs toward {card}."),
    PurposeKind.LETS_MOVE: N_("It lets {card} move."),
    PurposeKind.STARTS_RUN: N_("It starts a run that {card} joins."),
}
_HARMS = {
    # Translators: in this and the next few, {card}, {base} and {other} are cards. {play} is a move.
    HarmKind.HOME_TOO_SOON: N_("Move {number} sent {card} home too soon ({play})."),
    HarmKind.BASE_SENT_HOME: N_(
        "Move {number} sent {card} home, where it could no longer hold {other} ({play})."
    ),
    HarmKind.FILLED_LAST_ROW: N_("Move {number} filled the last empty row ({play})."),
    HarmKind.FILLED_LAST_CELL: N_("Move {number} filled the last free cell ({play})."),
    HarmKind.SPENT_ROW: N_("Move {number} spent an empty row on {card} ({play})."),
    HarmKind.SPENT_CELL: N_("Move {number} spent a free cell on {card} ({play})."),
    HarmKind.BURIED: N_("Move {number} buried {other} deeper, under {card} ({play})."),
    HarmKind.COVERED: N_("Move {number} covered {base}, which the winning line moves ({play})."),
    HarmKind.TOOK_PLACE: N_(
        "Move {number} took the place on {base} that the winning line gives to {other} ({play})."
    ),
    HarmKind.BUILT: N_("Move {number} put {card} on {base}, and no win was left ({play})."),
}


def hint_words(position: Position, hinted: Hinted) -> str:
    """Return a whole hint: the move, what it does unless that is all of the plan, and the plan."""
    play = play_words(play_of(position, hinted.move))
    # Translators: {typed} is the same move as a player would type it.
    told = [gettext("Hint: {play} ({typed}).", play=play, typed=hinted.move)]
    if hinted.aim.moves > 1:
        told.append(purpose_words(hinted.purpose))
    return " ".join([*told, aim_words(hinted.aim)])


def purpose_words(purpose: Purpose) -> str:
    return gettext(_PURPOSES[purpose.kind], card=purpose.card, place=_place_number(purpose.place))


def aim_words(aim: Aim) -> str:
    return ngettext(
        *_PLANS[aim.kind],
        aim.moves,
        number=_in_letters(aim.moves),
        card=aim.card,
        base=aim.base,
        place=_place_number(aim.place),
    )


def losing_move(number: int, harm: Harm, play: Play) -> str:
    """Return what the move of that number did, and that it lost the game."""
    did = gettext(
        _HARMS[harm.kind],
        number=number,
        play=play_words(play),
        card=play.cards[0],
        base=play.onto,
        other=harm.other,
    )
    return " ".join([did, gettext("After it the game could no longer be won.")])


def _place_number(place: Place | None) -> int | None:
    return place.slot + 1 if place else None


def _in_letters(moves: int) -> str:
    """Return a small number of moves in letters, which sets it apart from a row's number."""
    letters = {
        # Translators: these fill {number} in "The plan is to…". Digits will do.
        1: pgettext("number of moves", "one"),
        2: pgettext("number of moves", "two"),
        3: pgettext("number of moves", "three"),
        4: pgettext("number of moves", "four"),
        5: pgettext("number of moves", "five"),
        6: pgettext("number of moves", "six"),
        7: pgettext("number of moves", "seven"),
        8: pgettext("number of moves", "eight"),
        9: pgettext("number of moves", "nine"),
        10: pgettext("number of moves", "ten"),
    }
    return letters.get(moves) or quantity(moves)
