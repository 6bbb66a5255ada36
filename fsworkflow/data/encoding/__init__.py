"""A table as the numbers that methods work on: imputed, scaled, with categories encoded."""
