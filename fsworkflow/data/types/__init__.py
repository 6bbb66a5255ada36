"""What a column's cells mean: gaps, numbers, dates, levels or identifiers."""
