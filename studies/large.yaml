# One long table and three wide ones.
title: Long and wide tables
methods: [remix, usfsm, laplacian_score, svd_entropy, svd_entropy_modified, relieff]
sizes: [0.2, 0.3, 0.4, 0.5]
starts: 10

datasets:
  adult:
    url: https://raw.githubusercontent.com/jbrownlee/Datasets/d20fcb6402ae34e653d4513b00f39257bb37ed7f/adult-train.csv
    sha256: 5b00264637dbfec36bdeaab5676b0b309ff9eb788d63554ca0a249491c86603d
    credit: "UCI 2 (Adult); B. Becker, R. Kohavi"
    label: 14
    categorical: [1, 3, 5, 6, 7, 8, 9, 13]
  colon:
    url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/colon.mat
    sha256: ffcdeba03eb67cec403fa1dc9f827c22a6e2c57786bf3e01dfe1b4b3e25e0a2f
    credit: "scikit-feature collection (J. Li et al., Arizona State University); Alon et al. 1999"
    label: Y
  glioma:
    url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/GLIOMA.mat
    sha256: c31cd32edd770c7a102729839e670e588bc959a591e0eae5a0676c9ca11d4c4f
    credit: "scikit-feature collection (J. Li et al., Arizona State University); Nutt et al. 2003"
    label: Y
  lung_small:
    url: https://raw.githubusercontent.com/jundongl/scikit-feature/48cffad4e88ff4b9d2f1c7baffb314d1b3303792/skfeature/data/lung_small.mat
    sha256: 93c6a65eb1f6f9f95ac897010c337254a57c57e7f8c0c9a7963a0e03de8233f4
    credit: "scikit-feature collection (J. Li et al., Arizona State University)"
    label: Y
