# Every method on real mixed tables, as they are and with junk added. ReMix was developed on the
# classic suite; the check suite was not looked at until its design was frozen.
title: Unsupervised feature selection on mixed tables
methods: [remix, all]
sizes: [0.2, 0.3, 0.4, 0.5]
starts: 10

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
  arrhythmia: {suite: check}
  backache: {suite: check}
  bank_marketing: {suite: check}
  brazil_tourism: {suite: check}
  bridges: {suite: check}
  cars: {suite: check}
  eucalyptus: {suite: check}
  grub_damage: {suite: check}
  hall_of_fame: {suite: check}
  seismic_bumps: {suite: check}

  # The same tables, with a shuffled copy of every column and near copies of a third of all.
  acute_inflammations_junk: {entry: acute_inflammations, suite: classic with junk, contaminate: true}
  anneal_junk: {entry: anneal, suite: classic with junk, contaminate: true}
  automobile_junk: {entry: automobile, suite: classic with junk, contaminate: true}
  cmc_junk: {entry: cmc, suite: classic with junk, contaminate: true}
  credit_approval_junk: {entry: credit_approval, suite: classic with junk, contaminate: true}
  cylinder_bands_junk: {entry: cylinder_bands, suite: classic with junk, contaminate: true}
  dermatology_junk: {entry: dermatology, suite: classic with junk, contaminate: true}
  flags_junk: {entry: flags, suite: classic with junk, contaminate: true}
  german_credit_junk: {entry: german_credit, suite: classic with junk, contaminate: true}
  heart_cleveland_junk: {entry: heart_cleveland, suite: classic with junk, contaminate: true}
  heart_hungarian_junk: {entry: heart_hungarian, suite: classic with junk, contaminate: true}
  hepatitis_junk: {entry: hepatitis, suite: classic with junk, contaminate: true}
  horse_colic_junk: {entry: horse_colic, suite: classic with junk, contaminate: true}
  hypothyroid_junk: {entry: hypothyroid, suite: classic with junk, contaminate: true}
  labor_junk: {entry: labor, suite: classic with junk, contaminate: true}
  lymphography_junk: {entry: lymphography, suite: classic with junk, contaminate: true}
  post_operative_junk: {entry: post_operative, suite: classic with junk, contaminate: true}
  tae_junk: {entry: tae, suite: classic with junk, contaminate: true}
  thoracic_surgery_junk: {entry: thoracic_surgery, suite: classic with junk, contaminate: true}
  zoo_junk: {entry: zoo, suite: classic with junk, contaminate: true}
  arrhythmia_junk: {entry: arrhythmia, suite: check with junk, contaminate: true}
  backache_junk: {entry: backache, suite: check with junk, contaminate: true}
  bank_marketing_junk: {entry: bank_marketing, suite: check with junk, contaminate: true}
  brazil_tourism_junk: {entry: brazil_tourism, suite: check with junk, contaminate: true}
  bridges_junk: {entry: bridges, suite: check with junk, contaminate: true}
  cars_junk: {entry: cars, suite: check with junk, contaminate: true}
  eucalyptus_junk: {entry: eucalyptus, suite: check with junk, contaminate: true}
  grub_damage_junk: {entry: grub_damage, suite: check with junk, contaminate: true}
  hall_of_fame_junk: {entry: hall_of_fame, suite: check with junk, contaminate: true}
  seismic_bumps_junk: {entry: seismic_bumps, suite: check with junk, contaminate: true}
