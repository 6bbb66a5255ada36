"""The studies of studies/, and the tables and figures that the docs show of them."""
