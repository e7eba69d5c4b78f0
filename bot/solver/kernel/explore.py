"""Best-first search, run a slice at a time so that the caller can watch the clock."""

from bot.solver.kernel.bits import (
    ALL_CARDS,
    FIRST_KING,
    NO_CARD,
    count,
    lowest,
    scrambled,
)
from bot.solver.kernel.estimate import detours_needed, estimate, weigh_stack
from bot.solver.kernel.frontier import clear_frontier, next_lead, push
from bot.solver.kernel.records import (
    CELL,
    DOUBTED,
    EXHAUSTED,
    FULL,
    HOME,
    LONGEST_LINE,
    NEW,
    NONE,
    REACHED,
    REGIONS,
    ROW_COUNT,
    RUNNING,
    Memory,
    Search,
    Table,
)
from bot.solver.kernel.seen import FIRST_SLOTS, admit, clear_slots
from bot.solver.kernel.table import (
    BASE_SHIFT,
    NO_MOVE,
    auto_play,
    automatic_move,
    base_of,
    bases_for,
    copy_table,
    identities,
    make_move,
    move_of,
    needed,
    outer_card,
    parts_of,
    play,
)

MOST_MOVES = 128


def advance(search: Search, memory: Memory, steps: int) -> None:
    """Try up to `steps` leads, and leave the line to the most cards home in `search.line`."""
    if search.status == NEW:
        _begin(search, memory)
    for _ in range(steps):
        if search.status != RUNNING:
            break
        _step(search, memory)
    _write_line(search, memory)


def _begin(search: Search, memory: Memory) -> None:
    _lay_out(search)
    clear_frontier(search)
    clear_slots(search, memory, FIRST_SLOTS)
    for region in range(REGIONS):
        search.visits[region] = 0
    search.status = RUNNING
    search.node_count = search.narrowed = 0
    search.most_home = NONE
    push(search, memory, 0, 0, NONE, NO_MOVE)


def _lay_out(search: Search) -> None:
    """Pack the dealt rows, and note for each card what taking it would uncover."""
    table = search.start
    table.cells, table.fixed = search.dealt_cells, 0
    table.home = ALL_CARDS ^ table.cells
    slot = row = under = index = 0
    while slot < ROW_COUNT:
        card = search.dealt[index]
        if card == NO_CARD:
            table.rows[slot] = row
            table.fixed |= search.stacks[base_of(row)].cards
            slot, row = slot + 1, 0
        else:
            weigh_stack(search, card, under)
            stack = search.stacks[card]
            stack.slot, stack.uncovered = slot, row
            if under == NO_CARD or bases_for(search, card) >> under & 1:
                row |= 1 << card
            else:
                row = card << BASE_SHIFT
            table.home ^= 1 << card
        under = card
        index += 1


def _step(search: Search, memory: Memory) -> None:
    if search.node_count == search.node_limit or search.lead_count + MOST_MOVES > len(memory.leads):
        search.status = FULL
        return
    lead = next_lead(search, memory)
    if lead == NONE:
        search.status = EXHAUSTED
        return
    index = search.node_count
    node = memory.nodes[index]
    node.parent, node.move = memory.leads[lead].parent, memory.leads[lead].move
    last_moved = NONE
    if node.parent == NONE:
        node.detours = 0
        copy_table(search.start, node.table)
        auto_play(search, node.table)
    else:
        parent = memory.nodes[node.parent]
        target = parts_of(node.move)[2]
        node.detours = parent.detours + (target != HOME)
        copy_table(parent.table, node.table)
        play(search, node.table, node.move)
        if node.table.home == parent.table.home:
            last_moved = target
    if not admit(search, memory):
        return
    search.visits[_region(node.table)] += 1
    _judge(search, memory, index)
    if search.status == RUNNING:
        _expand(search, memory, index, last_moved)


def _judge(search: Search, memory: Memory, index: int) -> None:
    home = count(memory.nodes[index].table.home) - 4
    if home <= search.most_home:
        return
    if search.width or search.layer == 0:
        search.most_home, search.best_node = home, index
        if home >= search.goal:
            search.status = REACHED
    elif home >= search.goal or search.seeks_most:
        while memory.nodes[index].parent >= search.layer_start:
            index = memory.nodes[index].parent
        search.first_cheat = parts_of(memory.nodes[index].move)[0]
        search.status = DOUBTED


def _region(table: Table) -> int:
    return scrambled(table.fixed) & (REGIONS - 1)


def _expand(search: Search, memory: Memory, index: int, last_moved: int) -> None:
    table = memory.nodes[index].table
    outer_cards, empty_row = 0, NONE
    for slot in range(ROW_COUNT - 1, -1, -1):
        if table.rows[slot]:
            outer_cards |= 1 << outer_card(table.rows[slot])
        else:
            empty_row = slot
    for source in range(ROW_COUNT):
        row = table.rows[source]
        if row == 0:
            continue
        homeward = identities(search, table, row) & needed(table)
        while homeward:
            _offer(search, memory, index, move_of(lowest(homeward), source, HOME))
            homeward &= homeward - 1
        if source != last_moved:
            alone = base_of(row) == NO_CARD and count(row) == 1
            _offer_rows(
                search,
                memory,
                index,
                outer_card(row),
                source,
                outer_cards,
                NONE if alone else empty_row,
            )
            if count(table.cells) < search.cell_count:
                _offer(search, memory, index, move_of(outer_card(row), source, CELL))
    cells = table.cells
    while cells:
        _offer_rows(search, memory, index, lowest(cells), CELL, outer_cards, empty_row)
        cells &= cells - 1


def _offer_rows(
    search: Search,
    memory: Memory,
    index: int,
    card: int,
    source: int,
    outer_cards: int,
    empty_row: int,
) -> None:
    table = memory.nodes[index].table
    bases = bases_for(search, card) & outer_cards
    if bases:
        for target in range(ROW_COUNT):
            if bases >> outer_card(table.rows[target]) & 1:
                _offer(search, memory, index, move_of(card, source, target))
    if empty_row != NONE and (card >= FIRST_KING or not search.only_kings_fill_rows):
        _offer(search, memory, index, move_of(card, source, empty_row))


def _offer(search: Search, memory: Memory, index: int, move: int) -> None:
    node, table, weights = memory.nodes[index], search.scratch, search.weights
    copy_table(node.table, table)
    play(search, table, move)
    detours = node.detours + (parts_of(move)[2] != HOME)
    if search.width and detours + detours_needed(search, table) >= search.detour_limit:
        return
    priority = estimate(search, table) + weights.detour * detours
    if weights.revisit:
        priority += weights.revisit * search.visits[_region(table)] >> 4
    if weights.noise:
        search.seed = scrambled(search.seed + 1)
        priority += weights.noise * search.seed >> 32
    card, source, _ = parts_of(move)
    cheats = source != CELL and card != outer_card(node.table.rows[source])
    layer = detours if search.width else max(search.layer, cheats)
    push(search, memory, layer, priority >> 1, index, move)


def _write_line(search: Search, memory: Memory) -> None:
    """Follow the best node back to the start, then play its moves forward with auto-play's."""
    first = LONGEST_LINE
    node = search.best_node
    while memory.nodes[node].parent != NONE and first > 52:
        first -= 1
        search.line[first] = memory.nodes[node].move
        node = memory.nodes[node].parent
    search.depth, search.line_length = LONGEST_LINE - first, 0
    if memory.nodes[node].parent != NONE:
        return
    # A relaxed search holds some automatic moves back. Here they are all made at once, and what
    # the search did with such a card in the meantime is skipped.
    relaxed, search.relaxed = search.relaxed, False
    table = search.scratch
    copy_table(search.start, table)
    while True:
        move = automatic_move(search, table)
        if move == NO_MOVE:
            if first == LONGEST_LINE:
                break
            move = search.line[first]
            first += 1
        if table.home >> parts_of(move)[0] & 1 == 0:
            make_move(search, table, move)
            search.line[search.line_length] = move
            search.line_length += 1
    search.relaxed = relaxed
