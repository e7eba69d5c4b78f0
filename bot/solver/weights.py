"""What the estimate makes of a position's features, for each kind of search."""

from bot.solver.kernel.records import Weights

ANY_WIN = Weights(
    card_out=4,
    lagging=0,
    fixed=2,
    fixed_over_lower=10,
    low_buried=2,
    loose_over_lower=4,
    loose_over_fixed=1,
    blocker=2,
    over_needed=2,
    row_in_use=8,
    no_empty_row=4,
    fixed_row=2,
    cell_in_use=6,
    detour=0,
    revisit=16,
)
SHORT_WIN = Weights(
    card_out=4,
    lagging=0,
    fixed=2,
    fixed_over_lower=10,
    low_buried=2,
    loose_over_lower=4,
    loose_over_fixed=1,
    blocker=6,
    over_needed=2,
    row_in_use=8,
    no_empty_row=4,
    fixed_row=2,
    cell_in_use=6,
)
FALLIBLE = Weights(
    card_out=8,
    fixed_over_lower=8,
    over_needed=4,
    row_in_use=12,
    cell_in_use=8,
    noise=24,
    revisit=16,
)
