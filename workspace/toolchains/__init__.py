"""Fetching dependencies. A step with network runs no project or package code; a step that runs code has no network."""

from importlib import import_module
from typing import cast

from domain.project import Part
from workspace.toolchains.base import Toolchain


def toolchain(part: Part) -> Toolchain:
    return cast(Toolchain, import_module(f"{__name__}.{part.toolchain or 'plain'}"))
