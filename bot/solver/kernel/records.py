"""The memory of a search, laid out as C structures that Python and compiled code both read."""

from ctypes import Structure, c_int16, c_int32, c_int64
from typing import Annotated, NamedTuple, TypeVar, get_type_hints

ROW_COUNT = 8
CELL, HOME = 8, 9
"""The places of a move that are not rows. All cells are alike."""
PRIORITIES = 1024
LONGEST_LINE = 4096
REGIONS = 4096
MOST_MOVES = 128
"""More than any position offers."""
NONE = -1
"""In place of the index of a node or a lead."""

# How a search stands.
NEW, RUNNING = 0, 1
REACHED = 2
"""Legal moves reach the goal."""
DOUBTED = 3
"""Only cheats were found to reach it."""
EXHAUSTED = 4
FULL = 5

# Every field is signed, because Numba turns a mix of signed and unsigned into floats.
Int16 = Annotated[int, c_int16]
Int32 = Annotated[int, c_int32]
_Record = TypeVar("_Record", bound=type[Structure])


def _record(cls: _Record) -> _Record:
    """Take a structure's fields from its annotations. A plain `int` has 64 bits."""
    cls._fields_ = [
        (name, c_int64 if hint is int else getattr(hint, "__metadata__", [hint])[0])
        for name, hint in get_type_hints(cls, include_extras=True).items()
    ]
    return cls


@_record
class Table(Structure):
    """A position. A card is loose if it is in a cell or in the run that ends a row.

    The other cards of the rows are fixed: they lie as they did at the start of the search.
    """

    rows: Annotated[list[int], c_int64 * ROW_COUNT]
    """Each row's run as a set of cards, and above those bits the fixed card that it lies on."""
    cells: int
    home: int
    fixed: int


@_record
class Stack(Structure):
    """What is known in advance about a fixed card together with the cards under it."""

    cards: int
    height: int
    wants: int
    """The ranks that these cards need to be built on, and do not uncover themselves."""
    uncovered: int
    """The row that is left when the card is taken."""
    higher: int
    """The cards that outrank one of these."""
    blockers: int
    """The cards that outrank one of these in its suit, and so cannot go home from this row."""
    blocked: int
    """How many of these are blockers of those under them."""
    burden: int
    """What these add to the estimate."""


@_record
class Weights(Structure):
    """What each feature of a position adds to its estimate. Lower estimates are tried first."""

    card_out: int
    blocker: int
    """A card over a lower one of its suit."""
    fixed_shallow: int
    """A fixed card among the innermost few of its row."""
    fixed_deep: int
    fixed_over_lower: int
    fixed_climb: int
    """Each pair of a fixed card and a lower card under it."""
    loose_over_lower: int
    loose_over_fixed: int
    over_needed: int
    """A card over a fixed card that a foundation needs."""
    over_next: int
    """A card over a fixed card that a foundation needs after that one."""
    row_in_use: int
    no_empty_row: int
    cell_in_use: int
    obstacle: int
    """A loose card or a missing rank that stands in the way of clearing the easiest row."""
    outer_rank: int
    """Each different rank among the outer cards."""
    welcome: int
    """A fixed card that is one rank below some outer card."""
    welcome_base: int
    """The same, if it is the outermost fixed card of its row."""
    welcome_outer: int
    """The same, if it is free to move."""
    idle: int
    """A move that seems to lead nowhere."""
    revisit: int
    """Each doubling of the visits to a position's region."""
    noise: int
    """The most that is added at random."""


@_record
class Node(Structure):
    """A position that the search has visited."""

    table: Table
    parent: Int32
    move: Int16
    detours: Int16
    """The moves so far that took no card home. All wins from a position have the rest in common."""


@_record
class Lead(Structure):
    """A move that waits to be tried. Most never are, so its position is not kept."""

    next: Int32
    parent: Int32
    move: Int16


@_record
class Search(Structure):
    # The position.
    dealt: Annotated[list[int], c_int64 * (52 + ROW_COUNT)]
    """The rows from inner card to outer, each closed by NO_CARD."""
    dealt_cells: int
    cell_count: int
    builds_in_suit: int
    only_kings_fill_rows: int

    # The question.
    blurred: int
    """Whole ranks. Positions that differ only in the suits of these, when loose, count as one."""
    relaxed: int
    """Once the legal moves run out, go on with cheats, so that running out is a proof.

    A cheat sends a blurred loose card home as another loose card of its rank. That is a legal move
    in one of the positions that were passed over as the same.
    """
    goal: int
    """The number of cards home that ends the search."""
    seeks_most: int
    """Cheats need not reach the goal to cast doubt: it is enough that they beat the legal moves."""
    width: int
    """If not 0, visit positions in order of their detours, and only this many for each number."""
    detour_limit: int
    """Look only for wins with fewer detours than this."""
    node_limit: int
    weights: Weights
    seed: int

    # The answer.
    status: int
    narrowed: int
    """The width has cut off a move, so running out of moves proves nothing."""
    first_cheat: int
    """The card with which the line that cast doubt left the positions of legal play."""
    most_home: int
    """By legal moves."""
    best_node: int
    detours: int
    line_length: int
    line: Annotated[list[int], c_int16 * LONGEST_LINE]

    # The work in progress.
    start: Table
    scratch: Table
    stacks: Annotated[list[Stack], Stack * 56]
    node_count: int
    slot_count: int
    lead_count: int
    spare_lead: int
    layer: int
    layer_start: int
    queues: Annotated[list[int], c_int32 * (2 * PRIORITIES)]
    first_queue: Annotated[list[int], c_int64 * 2]
    visits: Annotated[list[int], c_int32 * REGIONS]

    # The position that is being expanded.
    priority: int
    outer_cards: int
    row_of: Annotated[list[int], c_int64 * 56]
    """The row of each outer card."""
    empty_row: int
    vacancies: int
    """Empty rows and free cells."""
    move_count: int
    moves: Annotated[list[int], c_int64 * MOST_MOVES]


class Memory(NamedTuple):
    """The arrays whose size is a search's memory budget."""

    nodes: list[Node]
    slots: list[int]
    leads: list[Lead]
