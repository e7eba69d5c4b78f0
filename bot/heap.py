"""Keeping what lives long out of the garbage collector's way."""

import gc


def settle() -> None:
    """Exempt all that is alive now, or each full collection would hold up the game to walk it.

    What was exempted before and has since been dropped is freed first.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
