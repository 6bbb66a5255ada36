"""The development loop of ReMix: the corpus, a quick scorer, and the fit of its constants."""
