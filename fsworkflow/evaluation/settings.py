"""The defaults of a study's scoring, which the config and `evaluate` share."""

METHODS = ("remix", "usfsm", "laplacian_score", "svd_entropy")
SIZES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.75)
CLUSTERERS = ("kprototypes", "mixture")
CLASSIFIERS = ("svm", "random_forest", "knn", "naive_bayes", "decision_tree")
FOLDS = 5
STARTS = 20
DRAWS = 20
