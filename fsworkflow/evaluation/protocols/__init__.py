"""Scoring subsets against labels or planted truth."""
