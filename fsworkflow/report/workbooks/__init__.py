"""The workbooks for a client: the tables, and the typing tool."""
