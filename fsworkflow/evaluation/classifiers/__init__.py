"""Classifiers that take categories as categories, on tables of z-scores without missing values."""
