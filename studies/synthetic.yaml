# How well methods recover planted columns. Each suite changes one thing about the base table: 600
# rows, 4 clusters, 10 relevant and 20 noise columns, 10 copies of either, and half of it categories.
title: Recovery of planted columns
methods: [remix, usfsm, latent_class_bic, laplacian_score, spec, mcfs, ndfs, svd_entropy_modified]
sizes: [10]
folds: 2
clusterers: []
classifiers: []

datasets:
  base.1: {suite: base, synthetic: &base {rows: 600, clusters: 4, relevant: 10, noise: 20, redundant: 10, copies_of: any}}
  base.2: {suite: base, synthetic: *base}
  base.3: {suite: base, synthetic: *base}
  noise_0.1: {suite: noise 0, synthetic: {<<: *base, noise: 0}}
  noise_0.2: {suite: noise 0, synthetic: {<<: *base, noise: 0}}
  noise_0.3: {suite: noise 0, synthetic: {<<: *base, noise: 0}}
  noise_60.1: {suite: noise 60, synthetic: {<<: *base, noise: 60}}
  noise_60.2: {suite: noise 60, synthetic: {<<: *base, noise: 60}}
  noise_60.3: {suite: noise 60, synthetic: {<<: *base, noise: 60}}
  redundant_0.1: {suite: redundant 0, synthetic: {<<: *base, redundant: 0}}
  redundant_0.2: {suite: redundant 0, synthetic: {<<: *base, redundant: 0}}
  redundant_0.3: {suite: redundant 0, synthetic: {<<: *base, redundant: 0}}
  redundant_30.1: {suite: redundant 30, synthetic: {<<: *base, redundant: 30}}
  redundant_30.2: {suite: redundant 30, synthetic: {<<: *base, redundant: 30}}
  redundant_30.3: {suite: redundant 30, synthetic: {<<: *base, redundant: 30}}
  clusters_2.1: {suite: clusters 2, synthetic: {<<: *base, clusters: 2}}
  clusters_2.2: {suite: clusters 2, synthetic: {<<: *base, clusters: 2}}
  clusters_2.3: {suite: clusters 2, synthetic: {<<: *base, clusters: 2}}
  clusters_6.1: {suite: clusters 6, synthetic: {<<: *base, clusters: 6}}
  clusters_6.2: {suite: clusters 6, synthetic: {<<: *base, clusters: 6}}
  clusters_6.3: {suite: clusters 6, synthetic: {<<: *base, clusters: 6}}
  categorical_0.1: {suite: categorical 0, synthetic: {<<: *base, categorical: 0.0}}
  categorical_0.2: {suite: categorical 0, synthetic: {<<: *base, categorical: 0.0}}
  categorical_0.3: {suite: categorical 0, synthetic: {<<: *base, categorical: 0.0}}
  categorical_1.1: {suite: categorical 1, synthetic: {<<: *base, categorical: 1.0}}
  categorical_1.2: {suite: categorical 1, synthetic: {<<: *base, categorical: 1.0}}
  categorical_1.3: {suite: categorical 1, synthetic: {<<: *base, categorical: 1.0}}
