# A study. Run it with `fsworkflow run`; the answer is results/report.html.
# Only `datasets` is required. Paths are relative to this file.

datasets:
  penguins:
    builtin: penguins
    credit: Palmer penguins; Horst, Hill and Gorman, from Palmer Station LTER (CC0)
  wine:
    builtin: wine
    credit: UCI Wine; Forina et al., as scikit-learn ships it
  planted:
    synthetic: {rows: 600, clusters: 6, relevant: 44, noise: 20}

  # Your own table: CSV, xlsx, Parquet, SPSS and more. Without a label, subsets are scored
  # by their stability and by how well they predict the other columns.
  # patients:
  #   path: data/patients.csv
  #   label: diagnosis        # Used for scoring; no unsupervised method sees it.
  #   drop: [id]
  #   categorical: [ward]     # Categories that are coded as numbers.

# `fsworkflow methods` lists them. `all` or a family, such as `univariate`, stands for its members.
# Random subsets and all features are scored in every study.
methods:
  - remix                     # The first gives the answer that the report opens on.
  - usfsm
  - laplacian_score
  - svd_entropy
  - fuzzy_fisher
  - relieff                   # Supervised: a reference, not a rival.
  # - laplacian_score: {n_neighbors: [10, 20]}    # A list of values makes one method of each.

# The defaults:
# sizes: [0.1, 0.2, 0.3, 0.4, 0.5, 0.75]    # Shares of the columns; a whole number is a count.
# clusterers: [kprototypes, mixture]
# classifiers: [svm, random_forest, knn, naive_bayes, decision_tree]
# folds: 5
# starts: 20                  # Of each clusterer, on each subset.
# draws: 20                   # Random subsets of each size.
# seed: 0
