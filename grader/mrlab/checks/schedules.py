"""The trials that a step must pass. Starting a script is dear, so each holds several hazards."""

from dataclasses import dataclass, replace
from random import Random

from mrlab.checks.case import Case
from mrlab.checks.subject import Subject
from mrlab.checks.trial import Trial

PUBLIC_SEED = 2027


@dataclass(frozen=True)
class Trials:
    subject: Subject
    seed: int

    def _random(self, purpose: str) -> Random:
        # A text seed goes through SHA-512, so no input or report gives the private seed away.
        return Random(f"{self.seed}/{self.subject.name}/{purpose}")

    @property
    def _trial_seed(self) -> int:
        """One for all trials, since the runner starts a new Python for each PYTHONHASHSEED."""
        return Random(f"{self.seed}/schedule").randrange(1000)

    def round(self, number: int) -> Trial:
        return Trial(self.subject.generate(self._random(str(number)), number), self._trial_seed)

    def plain(self) -> list[Trial]:
        first = self.round(0)
        if self.subject.alone in ("combiner", "reducer"):
            return [first, self.round(1)]
        return [first, self.sample()]

    def sample(self) -> Trial:
        return replace(self.round(0), case=self.subject.sample())

    def hazardous(self) -> list[Trial]:
        """With a combiner, the first three run it not at all, several times and once."""
        third = self.round(3)
        nothing = Case({next(iter(third.case.files)): []}, third.case.parameters)
        trials = [
            replace(self.round(1), splits=3, reducers=3, values="reversed", combiner_passes=0),
            replace(self.round(2), splits=2, reducers=2, values="shuffled", combiner_passes=3),
            replace(third, values="reversed", retry=True),
            replace(third, case=nothing),
        ]
        return [self._within_lab_rules(trial) for trial in trials]

    def whole(self) -> Trial:
        """One job that meets the commonest hazards, for where each job is slow."""
        trial = self.round(1)
        splits = 2 if len(trial.case.files) == 1 else 1
        return self._within_lab_rules(replace(trial, splits=splits, reducers=2, values="reversed"))

    def large(self, scale: int) -> Trial:
        """Without the combiner, which would shield the reducer from the load."""
        if not self.subject.generate_large:
            raise LookupError(f"{self.subject.lab.name}/lab.py has no generate_large")
        case = self.subject.generate_large(self._random("large"), scale)
        return Trial(case, self._trial_seed, values="any", combiner_passes=0, large=True)

    def _within_lab_rules(self, trial: Trial) -> Trial:
        steps = self.subject.steps
        if all(step.reducers or not step.reducer for step in steps):
            trial = replace(trial, reducers=1)
        return trial
