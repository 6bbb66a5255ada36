"""Eight doubles as one value inside a compiled function.

Numba vectorises long loops, but not a short fixed one inside a loop that jumps between rows.
These intrinsics hand LLVM the vector directly, and LLVM splits it for processors with narrower
registers. A *panel* is a C-contiguous array of shape (rows, 8): one cache line a row.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from fsworkflow.support.arrays import Matrix
from fsworkflow.support.jit import jit

LANES = 8
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_INT, _POINTER = ir.IntType(32), ir.IntType(8).as_pointer()


def empty_panels(count: int, rows: int) -> Matrix:
    """Allocate `count` panels whose rows start on cache lines."""
    size = count * rows * LANES
    raw = np.empty(size + LANES)
    skip = -raw.ctypes.data // 8 % LANES
    return raw[skip : skip + size].reshape(count, rows, LANES)


@jit
def zero_panel(rows: int) -> Matrix:
    """Allocate one panel of zeros, inside a compiled function."""
    raw = np.zeros((rows + 1) * LANES)
    first = -(raw.ctypes.data // 8) % LANES
    return raw[first : first + rows * LANES].reshape(rows, LANES)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    row = context.cast(builder, args[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


def _is_panel(array: Any) -> bool:
    return bool(array.ndim == 2 and array.layout == "C" and array.dtype == types.float64)


@intrinsic
def _load(_: Any, panel: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=8)

    return (_LANES(panel, row), build) if _is_panel(panel) else None


@intrinsic
def _store(_: Any, panel: Any, row: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=8)

    return (types.void(panel, row, value), build) if _is_panel(panel) else None


@intrinsic
def _prefetch(_: Any, panel: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, args), _POINTER)
        kind = ir.FunctionType(ir.VoidType(), [_POINTER, _INT, _INT, _INT])
        name = "llvm.prefetch.p0"
        hint = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
        builder.call(hint, [address, _INT(0), _INT(3), _INT(1)])  # Read, keep close, data.

    return (types.void(panel, row), build) if _is_panel(panel) else None


@intrinsic
def _fill(_: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), args[0], _INT(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)([0] * LANES))

    return _LANES(types.float64), build


def _operation(instruction: str) -> Any:
    @intrinsic
    def operate(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, instruction)(*args, flags=["contract"])

        return _LANES(_LANES, _LANES), build

    return operate


# Callers leave out the typing context that each definition takes first.
load: Any = _load  # load(panel, row)
store: Any = _store  # store(panel, row, lanes)
prefetch: Any = _prefetch  # prefetch(panel, row)
fill: Any = _fill  # fill(number): the same number in every lane
add, sub, mul = _operation("fadd"), _operation("fsub"), _operation("fmul")
