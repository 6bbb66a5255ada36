"""What a column's cells mean: missing values, numbers, dates, levels or identifiers."""
