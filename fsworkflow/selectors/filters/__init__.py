"""Methods that score columns without a clusterer in the loop."""
