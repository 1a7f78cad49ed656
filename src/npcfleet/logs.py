"""Log lines for a person to read."""

import atexit
import logging
import os
import re
import sys
import threading
from contextlib import suppress
from queue import Full, Queue
from typing import Any, TextIO

import structlog
from structlog.typing import EventDict

_MOST_WAITING_LINES = 20_000
_FAREWELL_SECONDS = 2
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class _Printer:
    """Prints from a thread: a full pipe, or text selected in a console, must not stop the tick."""

    def __init__(self, stream: str) -> None:
        self._stream = stream
        self._lines: Queue[str | None] = Queue(_MOST_WAITING_LINES)
        self._thread = threading.Thread(target=self._print_all, name="log", daemon=True)
        self._thread.start()
        atexit.register(self._finish)

    def info(self, line: str | None) -> None:
        with suppress(Full):
            self._lines.put_nowait(line)

    debug = warning = error = exception = critical = info

    def _print_all(self) -> None:
        for line in iter(self._lines.get, None):
            stream = getattr(sys, self._stream)
            try:
                print(line, file=stream, flush=True)
            except BrokenPipeError:
                silence(stream)
            except (OSError, ValueError):
                continue

    def _finish(self) -> None:
        self.info(None)
        self._thread.join(_FAREWELL_SECONDS)


def configure_logs(level: int) -> None:
    printer = _Printer("stdout" if level <= logging.INFO else "stderr")
    structlog.configure(
        processors=[
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            structlog.processors.format_exc_info,
            _render,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: printer,
    )


def silence(stream: TextIO) -> None:
    """For one whose reader has gone, as after `| head`. Its buffer would fail again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def printable(text: str) -> str:
    """Players and servers write some of what we print, and must not steer the terminal."""
    return _UNPRINTABLE.sub(" ", text)


def _render(logger: Any, level: str, event: EventDict) -> str:
    time, message = event.pop("timestamp"), event.pop("event")
    traceback = event.pop("exception", None)
    label = "" if level == "info" else f"{level}: "
    details = "".join(f" {key}={value!r}" for key, value in event.items())
    line = printable(f"{time} {label}{message}{details}")
    return line if traceback is None else f"{line}\n{traceback}"
