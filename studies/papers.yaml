# The experiments of three papers. docs/results.md sets the published figures beside ours.
title: The papers' experiments
sizes: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 16, 20, 27]
starts: 10
# Cao and Manton's Rand index compares two clusterings and names no labels, so both readings are
# scored: against the classes, and against the clusters of all columns. On the steel plates they
# claim only to be close to SUD and Relief-F.
clusterers: [kprototypes, kprototypes_vs_all]
classifiers: [knn]

suites:
  Solorio-Fernández and Carrasco-Ochoa:
    methods: [usfsm]
  Cao and Manton:
    methods:
      - fuzzy_fisher
      - fuzzy_fisher: {name: fuzzy_fisher_unscaled, scaling: none}
      - fuzzy_fisher: {name: fuzzy_fisher_minmax, scaling: minmax}
      - sud
      - relieff
  Banerjee and Pal:
    methods:
      - svd_entropy_modified: {search: [simple, fs1, fs2, be]}
      - svd_entropy: {scaling: standard}

catalog: catalog/tables.yaml
datasets:
  # One seed, so both tables have the same 44 relevant columns.
  relevant_only:
    suite: Solorio-Fernández and Carrasco-Ochoa
    synthetic: {rows: 600, clusters: 6, relevant: 44, noise: 0, random_state: 0}
  with_noise:
    suite: Solorio-Fernández and Carrasco-Ochoa
    synthetic: {rows: 600, clusters: 6, relevant: 44, noise: 20, random_state: 0}

  wine_two:
    suite: Cao and Manton
    builtin: wine
    classes: [class_0, class_1]
  steel_two: {suite: Cao and Manton, classes: [27, 28]}

  iris: {suite: Banerjee and Pal, builtin: iris}
  wine: {suite: Banerjee and Pal, builtin: wine}
  ionosphere: {suite: Banerjee and Pal}
  colon: {suite: Banerjee and Pal, methods: [svd_entropy_modified, {svd_entropy: {scaling: standard}}]}
  glioma: {suite: Banerjee and Pal, methods: [svd_entropy_modified, {svd_entropy: {scaling: standard}}]}
  lung_small: {suite: Banerjee and Pal, methods: [svd_entropy_modified, {svd_entropy: {scaling: standard}}]}
