"""Snakemake's page of text for each job, cut down to a line of progress."""

import logging
import sys
import time
from typing import Any

from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

_LINE_EVERY = 30  # Seconds between lines of progress, where they can't overwrite each other.
_WORTH_SHOWING = ("Creating conda environment", "Trying to restart", "Terminating", "Will exit")


class _Brief(logging.Filter):
    def __init__(self, if_idle: str) -> None:
        super().__init__()
        self._if_idle = if_idle
        self._shown = -float("inf")
        self._running = False  # Not so under --lint, for one.

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        self._running |= event == LogEvent.WORKFLOW_STARTED
        if not self._running:
            return not str(record.msg).startswith("Assuming unrestricted")
        if event == LogEvent.PROGRESS:
            self._progress(vars(record)["done"], vars(record)["total"])
        if event in (LogEvent.JOB_ERROR, LogEvent.GROUP_ERROR):
            _show_error(vars(record))
            return False
        if str(record.msg).startswith("RuleException:\nCalledProcessError"):
            return False  # The job's own line follows.
        if str(record.msg).startswith("Nothing to be done"):
            print(f"Nothing to be done. {self._if_idle}", file=sys.stderr)
        return record.levelno > logging.INFO or str(record.msg).startswith(_WORTH_SHOWING)

    def _progress(self, done: int, total: int) -> None:
        live = sys.stderr.isatty() and done < total
        if live or done == total or time.monotonic() - self._shown > _LINE_EVERY:
            self._shown = time.monotonic()
            line = f"{done} of {total} jobs done ({done / total:.0%})"
            print(line, end="\r" if live else "\n", file=sys.stderr, flush=True)


def _show_error(details: dict[str, Any]) -> None:
    if not details.get("indent"):  # Else it is one of a group, which has had its line.
        logs = ", ".join([*details.get("log", ()), *details.get("aux_logs", ())])
        what = details.get("rule_name", "A group of jobs")
        why = details.get("rule_msg") or ""
        print(f"{what} ended early. {why}".strip(), logs and f"(log: {logs})", file=sys.stderr)


def show_progress_only(if_idle: str) -> None:
    """Filter what goes to the terminal. Snakemake's log file still gets everything."""
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.addFilter(_Brief(if_idle))
