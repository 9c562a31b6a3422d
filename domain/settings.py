"""What the user can set. None of it is ever read from a target repository."""

from typing import Literal, Self

from pydantic import Field, model_validator

from domain.base import Frozen, digest

OPENAI_URL = "https://api.openai.com/v1"


class Price(Frozen):
    """US dollars per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached: float | None = Field(None, ge=0)


class Endpoint(Frozen):
    base_url: str = Field(OPENAI_URL, description="Any OpenAI-compatible endpoint.")
    model: str = Field("", description="The model for every role.")
    models: dict[str, str] = Field({}, description="A model per tier (`fast`, `deep`) or per role id.")
    api: Literal["auto", "chat", "responses"] = Field(
        "auto", description="`auto` is Responses for OpenAI's own endpoint, Chat Completions for the rest."
    )
    max_output_tokens: int = Field(32_000, ge=256, description="The longest reply asked for.")
    stall_seconds: float = Field(300, gt=0, description="A stream silent for this long is retried.")
    call_seconds: float = Field(1800, gt=0, description="A call still open after this long is retried.")
    prices: dict[str, Price] = Field({}, description="Per model: `input`, `output`, `cached`, in $ per million tokens.")

    def model_for(self, role: str, tier: str) -> str:
        return self.models.get(role) or self.models.get(tier) or self.model


class Budget(Frozen):
    usd: float = Field(20, gt=0, allow_inf_nan=False, description="Hard cap on a run's cost.")
    tokens: int = Field(5_000_000, gt=0, description="Hard cap on a run's tokens, input and output together.")


class Steps(Frozen):
    soft: int = Field(20, ge=2, description="Tool calls in a lane's turn before it is warned.")
    hard: int = Field(25, description="Tool calls in a turn after which it may only wind down.")
    hand_offs: int = Field(3, ge=0, description="Fresh lanes that may continue one order.")
    allowed: list[str] = Field(
        ["write", "edit", "submit", "hand_off", "blocked"], description="Tools that still work past `hard`."
    )
    included: list[str] = Field([], description="Count only these tools. Empty counts all.")
    excluded: list[str] = Field([], description="Tools that are neither counted nor refused.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.hard <= self.soft:
            raise ValueError("the hard limit must be above the soft limit")
        return self

    def counts(self, tool: str) -> bool:
        return tool not in self.excluded and (not self.included or tool in self.included)


class Limits(Frozen):
    command_seconds: int = Field(120, gt=0, description="Time for a command that a model runs.")
    gate_seconds: int = Field(900, gt=0, description="Time for a build or a test suite.")
    memory_mib: int = Field(4096, ge=64, description="Memory for each sandboxed process.")


class Language(Frozen):
    plain: bool = Field(True, description="Models write for people in plain words, conclusion first.")
    style: str = Field("", max_length=2000, description="A sample of the style that you like to read.")
    glossary: dict[str, str] = Field({}, max_length=100, description="Your terms, and what they mean.")


class Dynamic(Frozen):
    max_fan_out: int = Field(200, ge=1, le=500, description="The most lanes in one phase of a dynamic run.")
    scoping_tokens: int = Field(400_000, gt=0, description="Hard cap on the tokens that its lead may use to scope.")


class Notify(Frozen):
    webhook: str = Field("", description="A URL that is sent the run's JSON when a run waits or ends.")
    command: list[str] = Field([], description="A program and its arguments, given that JSON on standard input.")


class Options(Frozen):
    """The settings that a run keeps."""

    endpoint: Endpoint = Endpoint()
    budget: Budget = Budget()
    steps: Steps = Steps()
    limits: Limits = Limits()
    language: Language = Language()
    dynamic: Dynamic = Dynamic()
    parallel: int = Field(12, ge=1, le=64, description="Lanes at work at once in a run.")
    sandbox: bool = Field(True, description="Run every command in the sandbox.")

    def for_the_lead(self) -> Self:
        """Scoping has a small budget of its own, and no step budget."""
        budget = self.budget.model_copy(update={"tokens": min(self.budget.tokens, self.dynamic.scoping_tokens)})
        return self.model_copy(update={"budget": budget, "steps": Steps(soft=10**6, hard=10**6 + 1)})


class Settings(Options):
    notify: Notify = Notify()
    ledger_url: str = Field("", description="SQLAlchemy URL of a shared ledger. Empty is SQLite in the home.")
    git_remote: str = Field("", description="A git remote that all workers share. Empty keeps content in the home.")


def seal(key: str, base_url: str) -> str:
    """Proof that a key was named together with an endpoint. A run stores this, never the key."""
    return digest("key", key, base_url) if key else ""
