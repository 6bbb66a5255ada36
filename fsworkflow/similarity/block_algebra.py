"""Linear algebra on *blocks*: arrays of panels, of shape (panels, rows, 8)."""

import numpy as np

from fsworkflow.support.arrays import Matrix, Vector
from fsworkflow.support.jit import jit
from fsworkflow.support.simd import LANES, add, fill, load, mul, store, sub


@jit
def recur(out: Matrix, a: float, x: Matrix, b: float, y: Matrix, c: float, z: Matrix) -> None:
    """Write ax + by + cz to the panel `out`."""
    for i in range(len(out)):
        two = add(mul(fill(a), load(x, i)), mul(fill(b), load(y, i)))
        store(out, i, add(two, mul(fill(c), load(z, i))))


@jit
def gram(weights: Vector, left: Matrix, right: Matrix) -> Matrix:
    """Return leftᵀ·diag(weights)·right. Between blocks of one width, it must be symmetric."""
    products, symmetric = np.empty((len(left) * LANES, len(right) * LANES)), len(left) == len(right)
    tile = np.empty((LANES, LANES))
    for a in range(len(left)):
        for b in range(a if symmetric else 0, len(right)):
            x, y = left[a], right[b]
            s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = fill(0)
            for i in range(len(weights)):
                row = mul(fill(weights[i]), load(y, i))
                s0, s1 = add(s0, mul(fill(x[i, 0]), row)), add(s1, mul(fill(x[i, 1]), row))
                s2, s3 = add(s2, mul(fill(x[i, 2]), row)), add(s3, mul(fill(x[i, 3]), row))
                s4, s5 = add(s4, mul(fill(x[i, 4]), row)), add(s5, mul(fill(x[i, 5]), row))
                s6, s7 = add(s6, mul(fill(x[i, 6]), row)), add(s7, mul(fill(x[i, 7]), row))
            for lane, sums in enumerate((s0, s1, s2, s3, s4, s5, s6, s7)):
                store(tile, lane, sums)
            for u in range(LANES):
                for v in range(LANES):
                    products[a * LANES + u, b * LANES + v] = tile[u, v]
                    if symmetric:
                        products[b * LANES + v, a * LANES + u] = tile[u, v]
    return products


@jit
def rotate(block: Matrix, rotation: Matrix, out: Matrix) -> None:
    """Write block·rotation to `out`."""
    panels = len(out)
    tiles = rotation.reshape(-1, LANES)
    for b in range(panels):
        target = out[b]
        for a in range(len(block)):
            x = block[a]
            for i in range(len(x)):
                sums = load(target, i) if a else fill(0)
                for lane in range(LANES):
                    factors = load(tiles, (a * LANES + lane) * panels + b)
                    sums = add(sums, mul(fill(x[i, lane]), factors))
                store(target, i, sums)


@jit
def rayleigh_quotients(weights: Vector, block: Matrix, image: Matrix) -> tuple[Vector, Vector]:
    """Return each vector's Rayleigh quotient and the norm of its residual."""
    norms, values = np.empty((len(block), LANES)), np.empty((len(block), LANES))
    squares = np.empty((len(block), LANES))
    for a in range(len(block)):
        x, ax = block[a], image[a]
        norm, product, square = fill(1e-300), fill(0), fill(0)
        for i in range(len(weights)):
            weighted = mul(fill(weights[i]), load(x, i))
            norm = add(norm, mul(weighted, load(x, i)))
            product = add(product, mul(weighted, load(ax, i)))
        store(norms, a, norm)
        store(values, a, product)
        for lane in range(LANES):
            values[a, lane] /= norms[a, lane]
        for i in range(len(weights)):
            residual = sub(load(ax, i), mul(load(values, a), load(x, i)))
            square = add(square, mul(fill(weights[i]), mul(residual, residual)))
        store(squares, a, square)
    return values.ravel(), np.sqrt(squares / norms).ravel()
