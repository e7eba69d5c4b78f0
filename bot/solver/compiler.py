"""Compiles the kernel with Numba, and writes the machine code to standard output.

This runs as a process of its own, once for each version of the kernel. Nothing else imports
Numba or NumPy, whose start-up and memory would otherwise be paid by every process that solves.
"""

import inspect
import os
import sys
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from numba import types
from numba.extending import intrinsic, overload, register_jitable

from bot.solver.kernel import bits, estimate, explore, frontier, seen, table
from bot.solver.kernel.records import Lead, Memory, Node, Search
from bot.solver.native import ENTRY, host_machine

# With no exceptions and no reference counts, the code needs nothing of Numba's at run time.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cpython_wrapper": True}
_SEARCH, _NODE, _LEAD = np.dtype(Search), np.dtype(Node), np.dtype(Lead)


def _trailing_zeros(_context: Any, _word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


def _ones(_context: Any, _word: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


_INSTRUCTIONS = {bits.lowest: intrinsic(_trailing_zeros), bits.count: intrinsic(_ones)}


def _entry(
    search: int, nodes: int, node_count: int, slots: int, slot_count: int, leads: int,
    lead_count: int, steps: int,
) -> None:  # fmt: skip
    memory = Memory(
        numba.carray(nodes, node_count, _NODE),
        numba.carray(slots, slot_count, np.int64),
        numba.carray(leads, lead_count, _LEAD),
    )
    explore.advance(numba.carray(search, 1, _SEARCH)[0], memory, steps)


def _register(function: Any) -> None:
    """Let compiled code call a function of the kernel."""
    if instruction := _INSTRUCTIONS.get(function):
        overload(function, jit_options=_OPTIONS)(lambda cards: lambda cards: instruction(cards))
    else:
        register_jitable(**_OPTIONS)(function)


def machine_code() -> bytes:
    """An object file for this processor, with `ENTRY` as its one symbol."""
    for source in (bits, table, estimate, seen, frontier, explore):
        for _, function in inspect.getmembers(source, inspect.isfunction):
            if function.__module__ == source.__name__:
                _register(function)
    signature = types.void(types.voidptr, *[types.voidptr, types.int64] * 3, types.int64)
    compiled = numba.cfunc(signature, error_model="numpy")(_entry)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    # Once every other function is private, LLVM can see that none fails, and drop the handlers.
    for function in module.functions:
        if function.name == compiled.native_name:
            function.name = ENTRY
        elif not function.is_declaration:
            function.linkage = "internal"
    machine = host_machine()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    # A symbol that cannot be found would abort the process that loads the code.
    outside = [f.name for f in module.functions if f.is_declaration]
    if missing := [name for name in outside if not name.startswith("llvm.")]:
        raise RuntimeError(f"The kernel depends on {', '.join(missing)}.")
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    sys.stdout.buffer.write(machine_code())
