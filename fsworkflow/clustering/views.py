"""Several geometries of the same rows. Groups that one hides, another shows."""

import numpy as np

from fsworkflow.support.arrays import Matrix, Vector

_ANCHORS = 160  # Rows that stand for the others in the neighbour graphs.


def principal_axes(x: np.ndarray, weights: Vector, most: int) -> Matrix:
    """Return features × axes: the leading principal axes of centred rows."""
    x = x * np.sqrt(weights).astype(x.dtype)[:, None]
    is_wide = x.shape[1] > len(x)
    sizes, axes = np.linalg.eigh((x @ x.T if is_wide else x.T @ x).astype(float))
    real = np.flatnonzero(sizes > 1e-6 * sizes.max(initial=0))[::-1][:most]
    return (
        x.T @ (axes[:, real] / np.sqrt(sizes[real])).astype(x.dtype) if is_wide else axes[:, real]
    )


def spectral(x: Matrix, weights: Vector, dimensions: int) -> Matrix:
    """Return the leading eigenvectors of the graph that links rows through shared neighbours."""
    links = _links(x, weights)
    links += np.float32(0.05 / links.shape[1])  # A small island then takes no eigenvector.
    links /= np.sqrt(weights.astype(np.float32) @ links)
    sizes, axes = np.linalg.eigh((links.T * weights.astype(np.float32)) @ links)
    sizes, axes = sizes[-dimensions:], axes[:, -dimensions:]
    return (links @ (axes * (sizes > 1e-5) / np.sqrt(sizes.clip(1e-5))))[:, ::-1]


def locally_whitened(x: Matrix, weights: Vector) -> Matrix:
    """Scale the rows so that neighbours differ alike in all directions.

    Differences between neighbours estimate the covariance within groups (Art, Gnanadesikan and
    Kettenring, 1982), so this shows groups that lie side by side along a strong common factor.
    """
    n, floor, anchors = len(x), 1e-3 * np.eye(x.shape[1]), x[_anchors(len(x))]
    within = (x.T * weights) @ x / n
    for _ in range(3):
        links = _links(_whitened(x, within + floor), weights) * weights[:, None]
        across = x.T @ links @ anchors
        within = (x.T * weights) @ x + (anchors.T * links.sum(axis=0)) @ anchors
        within = (within - across - across.T) / (2 * n)
    return _whitened(x, within + floor)


def _whitened(x: Matrix, covariance: Matrix) -> Matrix:
    return x @ np.linalg.inv(np.linalg.cholesky(covariance)).T


def _anchors(n_rows: int) -> np.ndarray:
    return np.linspace(0, n_rows - 1, min(n_rows, _ANCHORS)).round().astype(int)


def _links(x: Matrix, weights: Vector) -> np.ndarray:
    """Return rows × anchors: each row's shares, which sum to 1, in its nearest anchors."""
    x, chosen = x.astype(np.float32), _anchors(len(x))
    anchors = x[chosen]
    distances = np.vecdot(anchors, anchors) - 2 * x @ anchors.T
    count = min(max(int(len(chosen) / np.sqrt(len(x))), 5), len(chosen) // 4)
    reach = np.partition(distances, count, axis=1)[:, count, None]
    links = (distances <= reach + 1e-4) * weights[chosen].astype(np.float32)
    return links / links.sum(axis=1, keepdims=True)
