# The field's classic mixed tables, under the default evaluators. Some are among ReMix's
# development tables, so they are no held-out test of it.
title: Unsupervised feature selection on the classic mixed tables
sizes: [0.2, 0.3, 0.4, 0.5]
folds: 3
starts: 5
draws: 3

# ReMix, its ten rivals and two newer ones. `random` is in every study; relieff reads the labels.
methods:
  - remix
  - usfsm
  - latent_class_bic
  - laplacian_score
  - spec
  - mcfs
  - udfs
  - ndfs
  - svd_entropy_modified
  - fuzzy_fisher
  - sparse_kmeans
  - greedy_css
  - relieff

catalog: catalog/tables.yaml
datasets:
  acute_inflammations: {}
  anneal: {}
  arrhythmia: {}
  automobile: {}
  backache: {}
  bank_marketing: {rows: 1000}
  brazil_tourism: {}
  bridges: {}
  cars: {}
  cmc: {rows: 1000}
  credit_approval: {}
  cylinder_bands: {}
  dermatology: {}
  eucalyptus: {}
  flags: {}
  german_credit: {}
  grub_damage: {}
  hall_of_fame: {rows: 1000}
  heart_cleveland: {}
  heart_hungarian: {}
  hepatitis: {}
  horse_colic: {}
  hypothyroid: {rows: 1000}
  labor: {}
  lymphography: {}
  post_operative: {}
  seismic_bumps: {rows: 1000}
  tae: {}
  thoracic_surgery: {}
  zoo: {}
