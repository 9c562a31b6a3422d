"""Logs go to a file in the home, as lines of JSON."""

import logging
from logging.handlers import RotatingFileHandler

import structlog
from structlog.typing import Processor

from workspace.home import Home


def configure(home: Home) -> None:
    shared: list[Processor] = [structlog.stdlib.add_log_level, structlog.processors.TimeStamper(fmt="iso")]
    handler = RotatingFileHandler(home.log, maxBytes=20 * 2**20, backupCount=1, encoding="utf-8")
    render: list[Processor] = [
        structlog.stdlib.ProcessorFormatter.remove_processors_meta,
        structlog.processors.format_exc_info,
        structlog.processors.JSONRenderer(),
    ]
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processors=render, foreign_pre_chain=shared))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("factory").setLevel(logging.INFO)
    structlog.configure(
        [*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *_: logging.getLogger("factory"),
    )
