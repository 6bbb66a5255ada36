# What methods for numbers lose to each way of coding categories, beside the methods for mixed data.
title: What encoding costs
methods:
  - remix
  - usfsm
  - latent_class_bic
  - laplacian_score: &encodings {encoding: [one_hot, ordinal, frequency]}
  - svd_entropy_modified: *encodings
  - mcfs: *encodings
  - ndfs: *encodings
sizes: [0.2, 0.3, 0.4, 0.5]
starts: 10
clusterers: [kprototypes]
classifiers: [knn]

catalog: catalog/tables.yaml
datasets:
  acute_inflammations: {suite: classic}
  anneal: {suite: classic}
  automobile: {suite: classic}
  cmc: {suite: classic}
  credit_approval: {suite: classic}
  cylinder_bands: {suite: classic}
  dermatology: {suite: classic}
  flags: {suite: classic}
  german_credit: {suite: classic}
  heart_cleveland: {suite: classic}
  heart_hungarian: {suite: classic}
  hepatitis: {suite: classic}
  horse_colic: {suite: classic}
  hypothyroid: {suite: classic}
  labor: {suite: classic}
  lymphography: {suite: classic}
  post_operative: {suite: classic}
  tae: {suite: classic}
  thoracic_surgery: {suite: classic}
  zoo: {suite: classic}
