"""Predicting columns from others, with one scikit-learn ridge fit for each."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge


def predicted_shares(frame, kept, train):
    blocks = []
    for _, column in frame.items():
        block = pd.get_dummies(column) if column.dtype == "category" else column.to_frame()
        block = block.astype(float).mask(column.isna(), axis=0)
        block = (block - block[train].mean()).fillna(0).to_numpy()
        blocks.append(block / np.sqrt(block[train].var(axis=0).sum()))
    shares = []
    for target, y in enumerate(blocks):
        x = np.hstack([blocks[j] for j in kept if j != target])
        model = Ridge(alpha=len(kept), fit_intercept=False).fit(x[train], y[train])
        scored = ~train & frame.iloc[:, target].notna().to_numpy()
        errors = y[scored] - model.predict(x[scored]).reshape(y[scored].shape)
        shares.append(max(0, 1 - (errors**2).sum() / (y[scored] ** 2).sum()))
    return shares
