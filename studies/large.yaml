# One long table and three wide ones.
title: Long and wide tables
methods: [remix, usfsm, laplacian_score, svd_entropy, svd_entropy_modified, relieff]
sizes: [0.2, 0.3, 0.4, 0.5]
starts: 10

catalog: catalog/tables.yaml
datasets:
  adult: {}
  colon: {}
  glioma: {}
  lung_small: {}
