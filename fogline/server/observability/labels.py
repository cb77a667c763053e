"""Marks log records with the application that they come from, where one process has several."""

import logging
from contextvars import ContextVar

log_label: ContextVar[str | None] = ContextVar("log_label", default=None)


def _add_label(record: logging.LogRecord) -> bool:
    if label := log_label.get():
        record.facts = {"game": label, **getattr(record, "facts", {})}
    return True


# A logger's filter does not see the records of its children.
for _name in ("fogline", "fogline.requests"):
    logging.getLogger(_name).addFilter(_add_label)
