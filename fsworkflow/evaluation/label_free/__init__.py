"""Scoring subsets without labels."""
