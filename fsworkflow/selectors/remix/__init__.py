"""The three parts of ReMix: redundancy, relevance and the search."""
