"""`fs.select`, and the objects that users hold, which draw and write themselves."""
