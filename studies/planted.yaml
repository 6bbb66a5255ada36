# Each method's own choice on planted tables, and on tables that are all noise. No seed here was
# used in developing ReMix: each comes from the dataset's name.
title: Planted truth
methods: [remix, usfsm, latent_class_bic]
sizes: [10]
folds: 2
clusterers: []
classifiers: []

datasets:
  planted_1: {suite: planted, synthetic: &planted {rows: 600, clusters: 2, relevant: 10, noise: 20, redundant: 10, copies_of: any}}
  planted_2: {suite: planted, synthetic: {<<: *planted, clusters: 2}}
  planted_3: {suite: planted, synthetic: {<<: *planted, clusters: 2}}
  planted_4: {suite: planted, synthetic: {<<: *planted, clusters: 2}}
  planted_5: {suite: planted, synthetic: {<<: *planted, clusters: 2}}
  planted_6: {suite: planted, synthetic: {<<: *planted, clusters: 2}}
  planted_7: {suite: planted, synthetic: {<<: *planted, clusters: 3}}
  planted_8: {suite: planted, synthetic: {<<: *planted, clusters: 3}}
  planted_9: {suite: planted, synthetic: {<<: *planted, clusters: 3}}
  planted_10: {suite: planted, synthetic: {<<: *planted, clusters: 3}}
  planted_11: {suite: planted, synthetic: {<<: *planted, clusters: 3}}
  planted_12: {suite: planted, synthetic: {<<: *planted, clusters: 3}}
  planted_13: {suite: planted, synthetic: {<<: *planted, clusters: 4}}
  planted_14: {suite: planted, synthetic: {<<: *planted, clusters: 4}}
  planted_15: {suite: planted, synthetic: {<<: *planted, clusters: 4}}
  planted_16: {suite: planted, synthetic: {<<: *planted, clusters: 4}}
  planted_17: {suite: planted, synthetic: {<<: *planted, clusters: 4}}
  planted_18: {suite: planted, synthetic: {<<: *planted, clusters: 4}}
  planted_19: {suite: planted, synthetic: {<<: *planted, clusters: 5}}
  planted_20: {suite: planted, synthetic: {<<: *planted, clusters: 5}}
  planted_21: {suite: planted, synthetic: {<<: *planted, clusters: 5}}
  planted_22: {suite: planted, synthetic: {<<: *planted, clusters: 5}}
  planted_23: {suite: planted, synthetic: {<<: *planted, clusters: 5}}
  planted_24: {suite: planted, synthetic: {<<: *planted, clusters: 5}}
  planted_25: {suite: planted, synthetic: {<<: *planted, clusters: 6}}
  planted_26: {suite: planted, synthetic: {<<: *planted, clusters: 6}}
  planted_27: {suite: planted, synthetic: {<<: *planted, clusters: 6}}
  planted_28: {suite: planted, synthetic: {<<: *planted, clusters: 6}}
  planted_29: {suite: planted, synthetic: {<<: *planted, clusters: 6}}
  planted_30: {suite: planted, synthetic: {<<: *planted, clusters: 6}}
  noise_1: {suite: noise, methods: [remix], synthetic: &noise {rows: 600, relevant: 0, noise: 30, redundant: 0, copies_of: any}}
  noise_2: {suite: noise, methods: [remix], synthetic: *noise}
  noise_3: {suite: noise, methods: [remix], synthetic: *noise}
  noise_4: {suite: noise, methods: [remix], synthetic: *noise}
  noise_5: {suite: noise, methods: [remix], synthetic: *noise}
  noise_6: {suite: noise, methods: [remix], synthetic: *noise}
  noise_7: {suite: noise, methods: [remix], synthetic: *noise}
  noise_8: {suite: noise, methods: [remix], synthetic: *noise}
  noise_9: {suite: noise, methods: [remix], synthetic: *noise}
  noise_10: {suite: noise, methods: [remix], synthetic: *noise}
  noise_11: {suite: noise, methods: [remix], synthetic: *noise}
  noise_12: {suite: noise, methods: [remix], synthetic: *noise}
  noise_13: {suite: noise, methods: [remix], synthetic: *noise}
  noise_14: {suite: noise, methods: [remix], synthetic: *noise}
  noise_15: {suite: noise, methods: [remix], synthetic: *noise}
  noise_16: {suite: noise, methods: [remix], synthetic: *noise}
  noise_17: {suite: noise, methods: [remix], synthetic: *noise}
  noise_18: {suite: noise, methods: [remix], synthetic: *noise}
  noise_19: {suite: noise, methods: [remix], synthetic: *noise}
  noise_20: {suite: noise, methods: [remix], synthetic: *noise}
  copied_noise_1: {suite: copied noise, methods: [remix], synthetic: &copied_noise {rows: 600, relevant: 0, noise: 30, redundant: 10, copies_of: any}}
  copied_noise_2: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_3: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_4: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_5: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_6: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_7: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_8: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_9: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_10: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_11: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_12: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_13: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_14: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_15: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_16: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_17: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_18: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_19: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
  copied_noise_20: {suite: copied noise, methods: [remix], synthetic: *copied_noise}
