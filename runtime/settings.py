"""Settings: flags, over the environment, over `settings.toml` in the home."""

import os
import tomllib
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from pydantic import ValidationError

from domain.errors import BadInput, explain
from domain.settings import OPENAI_URL, Options, Settings
from workspace.home import Home


@dataclass(frozen=True)
class Overrides:
    """What the user gave with this command."""

    model: str | None = None
    base_url: str | None = None
    budget: float | None = None
    budget_tokens: int | None = None
    parallel: int | None = None
    no_sandbox: bool = False

    def apply(self, options: Options) -> Options:
        data = options.model_dump(include=set(Options.model_fields))
        if self.model:
            data["endpoint"] |= {"model": self.model, "models": {}}
        if self.base_url is not None:
            data["endpoint"]["base_url"] = endpoint_url(self.base_url)
        data["budget"] |= {k: v for k, v in (("usd", self.budget), ("tokens", self.budget_tokens)) if v is not None}
        data |= {"parallel": self.parallel} if self.parallel is not None else {}
        data["sandbox"] &= not self.no_sandbox
        try:
            return Options.model_validate(data)
        except ValidationError as error:
            raise BadInput(f"A flag is out of range: {explain(error)}.") from None


def load(home: Home) -> Settings:
    path = home.path / "settings.toml"
    try:
        settings = Settings.model_validate(tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {})
    except ValidationError as error:
        raise BadInput(f"{path}: {explain(error)}.") from None
    except ValueError as error:
        raise BadInput(f"{path} is not valid TOML in UTF-8: {error}.") from None
    endpoint = {
        "base_url": endpoint_url(os.environ.get("OPENAI_BASE_URL") or settings.endpoint.base_url),
        "model": os.environ.get("CODE_FACTORY_MODEL") or settings.endpoint.model,
    }
    shared = {
        name: os.environ.get(f"CODE_FACTORY_{name.upper()}") or getattr(settings, name)
        for name in ("ledger_url", "git_remote")
    }
    return settings.model_copy(update={"endpoint": settings.endpoint.model_copy(update=endpoint), **shared})


def endpoint_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise BadInput(f"The base URL must look like {OPENAI_URL} or http://127.0.0.1:8080/v1.")
    if parts.username or parts.password or parts.query:
        raise BadInput("The base URL is stored with the run, so it may hold no password or query; use OPENAI_API_KEY.")
    return url.strip().rstrip("/")


def key_for(base_url: str) -> str:
    """The key in the environment, unless the environment names another endpoint for it."""
    named = os.environ.get("OPENAI_BASE_URL")
    return "" if named and endpoint_url(named) != base_url else os.environ.get("OPENAI_API_KEY", "").strip()


def ledger_url(home: Home, settings: Settings) -> str:
    return settings.ledger_url or f"sqlite:///{quote(str(home.path / 'ledger.db'))}"
