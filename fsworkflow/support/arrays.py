"""Names for the array types that signatures use."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = NDArray[np.float64]
Scores: TypeAlias = NDArray[np.float64]  # One per column; higher is better.
Indices: TypeAlias = NDArray[np.integer[Any]]
Codes: TypeAlias = NDArray[np.int32]  # Levels from 0; -1 is a missing value.
Labels: TypeAlias = NDArray[np.integer[Any]]  # Classes or clusters from 0; -1 is no label.
Mask: TypeAlias = NDArray[np.bool_]
