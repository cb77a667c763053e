"""Logging to standard error, one line per record. Tokens are redacted, and no text can forge a line."""

import json
import logging
import re
import sys
from datetime import UTC, datetime
from typing import Any

from fogline.auth.tokens import TOKEN_PREFIX
from fogline.server.settings import Settings

# Nothing logs these on purpose, but an exception's message may quote whatever a client sent.
_SECRETS = re.compile(
    rf"{TOKEN_PREFIX}(?:[a-z]{{2}}_\w*)?[A-Za-z0-9]{{16,}}"
    r"|(?<![A-Za-z0-9-])eyJ[\w-]{8,}(?:\.[\w-]*){0,4}"  # a JWT
    r"|(?<=Bearer )[\w.~+/=-]{16,}"
    r"|(?<=://)[^\s/:@]*:[^\s/]+(?=@)"  # a URL's user and password
)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.entry(record), separators=(",", ":"), default=str)

    def entry(self, record: logging.LogRecord) -> dict[str, Any]:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")[:-6] + "Z",
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return {
            name: _SECRETS.sub("[redacted]", value) if isinstance(value, str) else value
            for name, value in entry.items()
        }


class TextFormatter(JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = self.entry(record)
        head = [_escaped(entry.pop(name)) for name in ("time", "level", "logger", "message")]
        trace = [f"    {_escaped(line)}" for line in entry.pop("exception", "").splitlines()]
        facts = [f"{name}={json.dumps(value, default=str)}" for name, value in entry.items()]
        return "\n".join([" ".join(head + facts), *trace])


def log_config(settings: Settings) -> dict[str, Any]:
    """A config for `logging.config.dictConfig`.

    Libraries log only warnings and errors, since at lower levels they print headers and SQL.
    """
    style = settings.log_format or ("text" if sys.stderr.isatty() else "json")
    formatter = TextFormatter if style == "text" else JsonFormatter
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"fogline": {"()": f"{__name__}.{formatter.__name__}"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "fogline"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if settings.log_level == "error" else "WARNING"},
        "loggers": {"fogline": {"level": settings.log_level.upper()}},
    }


def _escaped(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
