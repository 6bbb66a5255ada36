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
folds: 3
starts: 5
draws: 3
clusterers: [kprototypes]
classifiers: [knn]

catalog: catalog/tables.yaml
datasets:
  acute_inflammations: {}
  anneal: {}
  automobile: {}
  cmc: {rows: 1000}
  credit_approval: {}
  cylinder_bands: {}
  dermatology: {}
  flags: {}
  german_credit: {}
  heart_cleveland: {}
  heart_hungarian: {}
  hepatitis: {}
  horse_colic: {}
  hypothyroid: {rows: 1000}
  labor: {}
  lymphography: {}
  post_operative: {}
  tae: {}
  thoracic_surgery: {}
  zoo: {}
