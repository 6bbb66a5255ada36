"""Sphinx's settings. `make docs` builds the site, and needs no network."""

from pygments.lexers.python import PythonLexer
from sphinx.application import Sphinx

import fsworkflow

project = "fsworkflow"
release = fsworkflow.__version__
extensions = ["myst_parser", "sphinx.ext.autosummary", "sphinx.ext.napoleon"]
templates_path = ["templates"]
exclude_patterns = ["templates"]

myst_heading_anchors = 3  # Links to headings are then spelt as on a forge.
default_role = "code"  # So that `name` in a docstring is code, as in Markdown.
autodoc_typehints = "none"  # The docstrings give the types in words.
autodoc_member_order = "bysource"
napoleon_google_docstring = False
napoleon_custom_sections = [("Attributes", "params_style")]  # Keeps the _ of `scores_`.
napoleon_use_rtype = False
suppress_warnings = ["ref.footnote"]  # A docstring lists its paper without citing it in the text.

html_theme = "furo"
html_title = f"fsworkflow {release}"
html_show_copyright = False
html_copy_source = False


def setup(app: Sphinx) -> None:
    app.add_lexer("snakemake", PythonLexer)
