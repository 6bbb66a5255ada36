"""Columns of levels: categories, scales, bands, genotypes and multiple choices."""
