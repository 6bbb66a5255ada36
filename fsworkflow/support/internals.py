"""The switch for all use of other libraries' internals."""

import os


def internals_allowed() -> bool:
    """Tell whether to probe for internals. FSWORKFLOW_NO_INTERNALS=1 keeps to supported ways."""
    return os.environ.get("FSWORKFLOW_NO_INTERNALS", "0") in ("", "0")
