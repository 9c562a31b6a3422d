"""All that is needed to hold a conversation with a role, and the way to hold one."""

from collections.abc import Mapping
from dataclasses import dataclass
from threading import Event

from crew.hands import Hands
from crew.loop import RoleLoop
from crew.meter import Meter
from crew.voice import Voice
from domain.roles import Role
from domain.settings import Options
from ledger.runs import Book
from ledger.spend import Purpose, Spender
from ledger.transcripts import Ending, Transcript


@dataclass(frozen=True)
class Shift:
    book: Book
    options: Options
    key: str
    roles: Mapping[str, Role]
    stop: Event

    def converse(
        self, transcript: Transcript, round_: int, role: str, player: str, purpose: Purpose, voice: Voice, hands: Hands
    ) -> Ending:
        options = self.options
        model = options.endpoint.model_for(player, self.roles[role].tier)
        spender = Spender(transcript.stage, transcript.lane, player, model, purpose)
        meter = Meter(self.book, options.endpoint, self.key, options.budget, spender, self.stop, transcript.check_lease)
        return RoleLoop(round_, transcript, voice, meter, hands, options.steps, self.book).run()
