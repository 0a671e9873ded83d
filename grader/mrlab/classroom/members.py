"""Who is in the class: those with a record, and the gradebook's rows that nobody claims."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from mrlab.classroom.downloads import HandIn, Student
from mrlab.classroom.gradebook import Gradebook, Seat
from mrlab.classroom.overrides import TOTAL, Overrides, read_overrides
from mrlab.classroom.records import Record, Store
from mrlab.classroom.roster import Roster, squeeze
from mrlab.classroom.standings import Scheme, Standing
from mrlab.classroom.work import Work


def roster_of(students: list[Student], seats: Mapping[str, Seat]) -> Roster[str]:
    roster: Roster[str] = Roster()
    for student in students:
        ids, names = [student.email], [student.name]
        if seat := seats.get(student.id):
            ids += [seat.student.id, seat.student.email, *seat.other_ids]
            names.append(seat.student.name)
        roster.add(student.id, student.id, ids, names)
    return roster


def _recall_maxima(overrides: Overrides, store: Store) -> None:
    """10 points by hand mean less once the step is worth more."""
    rows = {
        repr((student, step, given.score, given.reason)): (own, step)
        for student, own in overrides.items()
        for step, given in own.items()
    }
    first = store.first_maxima({row: own[step].out_of for row, (own, step) in rows.items()})
    for row, (own, step) in rows.items():
        own[step] = replace(own[step], out_of=first[row])


@dataclass(frozen=True)
class Members:
    store: Store
    scheme: Scheme
    book: Gradebook | None
    students: list[Student]  # by name
    seats: dict[str, Seat]
    overrides: Overrides

    @classmethod
    def gather(cls, store: Store, scheme: Scheme, book: Gradebook | None) -> Members:
        students = store.students()
        seats = book.match(students) if book else {}
        claimed, ids = set(seats.values()), {student.id for student in students}
        for seat in book.seats if book else ():
            if seat not in claimed:
                absent = seat.student
                if absent.id in ids:  # the same number, from another system
                    absent = absent.__replace__(id=f"{absent.system}-{absent.id}")
                students.append(absent)
                seats[absent.id] = seat

        def name(student: Student) -> tuple[str, str]:
            known_as = seats[student.id].student if student.id in seats else student
            return squeeze(known_as.name or student.id), student.id

        overrides = read_overrides(
            store.folder / "overrides.csv",
            roster_of(students, seats),
            scheme.steps | {TOTAL: scheme.maximum},
        )
        _recall_maxima(overrides, store)
        return cls(store, scheme, book, sorted(students, key=name), seats, overrides)

    def __iter__(self) -> Iterator[tuple[Record, Standing]]:
        """Reads one record at a time, so that a large class takes little more memory."""
        for student in self.students:
            record = self.store.load(student.id) or Record(
                submission=HandIn(student=student, work=Work(problem="missing"))
            )
            overrides = self.overrides.get(student.id, {})
            yield record, self.scheme.standing(record, self.seats.get(student.id), overrides)
