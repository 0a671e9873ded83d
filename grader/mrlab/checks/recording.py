"""A Runner that keeps what each script read and wrote, and reuses identical runs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from mrlab.engines.base import Role
from mrlab.engines.local.runner import Launch, Outcome, Runner


@dataclass(frozen=True)
class ScriptRun:
    launch: Launch
    stdin: bytes
    stdout: bytes
    outcome: Outcome

    @property
    def role(self) -> Role:
        return self.launch.role

    @property
    def script(self) -> str:
        return self.launch.argv[-1]

    @property
    def attempt(self) -> str:
        return self.launch.env.get("mapreduce_task_attempt_id", "")


type History = dict[object, ScriptRun]


@dataclass
class RecordingRunner:
    runner: Runner
    history: History  # of the whole submission
    scratch: str  # this job's folder, the one thing in which identical runs differ
    runs: list[ScriptRun] = field(default_factory=list)

    def run(
        self, launch: Launch, stdin: Iterable[bytes], stdout: Callable[[bytes], object]
    ) -> Outcome:
        chunks = list(stdin)
        given = b"".join(chunks)
        env = repr(sorted(launch.env.items())).replace(self.scratch, "")
        key = (launch.argv, launch.limits, env, given)
        if key not in self.history:
            written: list[bytes] = []
            outcome = self.runner.run(launch, chunks, written.append)
            self.history[key] = ScriptRun(launch, given, b"".join(written), outcome)
        run = self.history[key]
        self.runs.append(run)
        stdout(run.stdout)
        return run.outcome
