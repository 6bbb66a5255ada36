import numpy as np
import pytest

from fsworkflow.data.frames import from_frame
from fsworkflow.similarity.mixed_kernel.spectrum import HEATMAP_ROWS, summarise
from tests.reference.usfsm import column_similarity, eigenvalues
from tests.tables import planted_frame


def test_the_summary_has_the_dense_spectrum_and_a_block_ordered_by_cluster():
    frame, clusters = planted_frame(rows=400)
    summary = summarise(from_frame(frame), clusters, seed=0)
    dense = sum(column_similarity(frame[name]) for name in frame)
    assert summary.eigenvalues == pytest.approx(eigenvalues(dense, 12), abs=1e-9)
    assert summary.block.shape == (HEATMAP_ROWS, HEATMAP_ROWS)
    assert summary.block.diagonal() == pytest.approx(1)
    assert (np.diff(summary.block_clusters) >= 0).all()
    same = summary.block_clusters[:, None] == summary.block_clusters
    assert summary.block[same].mean() > summary.block[~same].mean() + 0.4
