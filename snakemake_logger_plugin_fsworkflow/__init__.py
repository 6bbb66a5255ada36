"""A Snakemake logger that cuts the page of text for each job down to a line of progress.

Snakemake finds a logger by the name of its package. Its log file still gets everything.
"""

import logging
import sys
import time
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

_LINE_EVERY = 30  # Seconds between lines of progress, where they can't overwrite each other.
_SHOWN = ("Creating conda environment", "Trying to restart", "Terminating", "Will exit")
_HIDDEN = (
    "Assuming unrestricted",
    "Warning: the following output files",  # Those of `result`, which an earlier job wrote.
    "Cannot restore",  # The same, where that job failed.
    "Exiting because a job execution failed",  # The last lines say what failed.
    "RuleException:\nCalledProcessError",  # The job's own line follows.
)
_REPORT = Path("results/report.html")


class LogHandler(LogHandlerBase):
    """Stands in for Snakemake's own handler, except in a dry run and under --verbose."""

    writes_to_file = needs_rulegraph = has_formatter = False
    has_filter = True

    def __post_init__(self) -> None:
        self._shown = -float("inf")
        self._running = False  # Not so under --lint, for one.

    @property
    def writes_to_stream(self) -> bool:
        settings = self.common_settings
        return not (settings.dryrun or settings.verbose or settings.debug_dag)

    def emit(self, record: logging.LogRecord) -> None:
        event, text = getattr(record, "event", None), record.getMessage()
        self._running |= event == LogEvent.WORKFLOW_STARTED
        if not self.writes_to_stream or text.startswith(_HIDDEN):
            return
        if event == LogEvent.PROGRESS:
            self._progress(vars(record)["done"], vars(record)["total"])
        elif event in (LogEvent.JOB_ERROR, LogEvent.GROUP_ERROR):
            _show_error(vars(record))
        elif text.startswith("Nothing to be done"):
            _show("Nothing to be done." + f" The report is {_REPORT}" * _REPORT.exists())
        elif not self._running or _is_notable(record):
            _show(text)

    def _progress(self, done: int, total: int) -> None:
        live = sys.stderr.isatty() and done < total
        if live or done == total or time.monotonic() - self._shown > _LINE_EVERY:
            self._shown = time.monotonic()
            _show(f"{done} of {total} jobs done ({done / total:.0%})", end="\r" if live else "\n")


def _is_notable(record: logging.LogRecord) -> bool:
    is_ours = hasattr(record, "is_notable")
    return is_ours or record.levelno > logging.INFO or record.getMessage().startswith(_SHOWN)


def _show_error(details: dict[str, Any]) -> None:
    if not details.get("indent"):  # Else it is one of a group, which has had its line.
        named = [*details.get("log", ()), *details.get("aux_logs", ())]
        logs = ", ".join(name for name in named if name and Path(name).exists())
        what = details.get("rule_name", "A group of jobs")
        why = details.get("rule_msg") or ""
        _show(f"{what} ended early. {why}".strip() + (logs and f" (log: {logs})"))


def _show(line: str, end: str = "\n") -> None:
    print(line, end=end, file=sys.stderr, flush=True)
