"""The Checks table: what was counted, what was verified, and room to sign."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping

from scorebook.core.arrays import Bools, Ints, objects
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import counted, listed, say
from scorebook.model.checks import Check, Finding, Verdict, counted_check
from scorebook.model.event import Ranked, RankedArchive, RankedCircuit, RankedEvent
from scorebook.model.settings import SETTINGS, Settings
from scorebook.model.spec import GameSpec
from scorebook.report.tables.table import Mark, Role, Table, TableColumn

_MARKS = {Finding.LOOK: Mark.WARNING, Finding.FAILED: Mark.ERROR}
_FINDINGS = {Finding.OK: Phrase("ok"), Finding.LOOK: Phrase("look"), Finding.FAILED: Phrase("failed")}
_MOST_RANGES = 200
_SIGNATURES = (
    Phrase("Checked by ______________________________      Date ______________"),
    Phrase("Tournament director ______________________      Date ______________"),
)


def checks_table(ranked: Ranked) -> Table:
    checks = [
        *(_ranges(ranked) if isinstance(ranked, RankedEvent) else ()),
        *_answers(ranked.settings),
        *ranked.checks,
        *_open_matters(ranked),
    ]
    names, findings, details = (objects(column) for column in zip(*checks, strict=True))
    marks: dict[Mark, Bools | Ints] = {mark: findings == finding for finding, mark in _MARKS.items()}
    columns = [
        TableColumn(Phrase("Check"), objects(map(translated, names)), Role.NAME),
        TableColumn(
            Phrase("Result"), objects(say(_FINDINGS[finding]) for finding in findings), Role.TEXT, marks=marks
        ),
        TableColumn(Phrase("Detail"), objects(map(translated, details)), Role.TEXT),
    ]
    return Table(
        Phrase("Checks"),
        columns,
        caption=say("Checks"),
        closing=(*map(say, _SIGNATURES), _fingerprint(ranked.digests)),
    )


def counted_line(ranked: Ranked) -> str:
    """A line for the terminal, such as "Counted Results!A1:G169: 24 boards, 43 players"."""
    players = counted(len(ranked.players), "player")
    if isinstance(ranked, RankedArchive):
        events, games = (
            counted(len(ranked.rounds), "event"),
            counted(ranked.results["game"].nunique(), "game"),
        )
        return say("Counted {events}: {games}, {players}", events=events, games=games, players=players)
    if isinstance(ranked, RankedCircuit):
        return say(
            "Counted {events}: {players}", events=counted(len(ranked.events), "event"), players=players
        )
    scored = ranked.scored
    cells = listed((found.cells for found in scored.ranges if found.verdict is Verdict.COUNTED), most=4)
    where = counted(scored.seats["file"].nunique(), "file") if scored.is_pooled else cells
    games = _games(len(scored.games), len(scored.seats), scored.spec)
    return (
        say("Counted {where}: {games}, {players}", where=where, games=games, players=players) if cells else ""
    )


def _games(games: int, seats: int, spec: GameSpec) -> str:
    """Typed scores with no labels don't show who played together."""
    word = spec.word.lower() if spec.has_powers or spec.says_table else "game"
    return counted(seats, "result") if games == seats else counted(games, word)


def _ranges(event: RankedEvent) -> Iterator[Check]:
    ranges = sorted(event.scored.ranges, key=lambda found: found.verdict.value)
    for found in ranges[:_MOST_RANGES]:
        if found.verdict is Verdict.COUNTED:
            games = _games(found.games, found.seats, event.scored.spec)
            seats = "" if found.games == found.seats else f", {counted(found.seats, 'seat')}"
            yield counted_check(found.cells, games + seats)
        else:
            finding = Finding.FAILED if found.verdict is Verdict.DOUBTFUL else Finding.OK
            yield Check(
                say("Not counted"),
                finding,
                say("{subject}: {detail}.", subject=found.cells, detail=found.reason),
            )
    if (more := len(ranges) - _MOST_RANGES) > 0:
        yield Check(
            say("Further ranges"),
            Finding.LOOK,
            say("{count} more are on their own files' Checks.", count=more),
        )


def _answers(settings: Settings) -> Iterator[Check]:
    """The entries under Confirm and Read as. Those under Ignore are among the ranges."""
    for key in ("confirm", "read_as"):
        if entries := [entry.text for entry in getattr(settings, key)]:
            yield Check(translated(SETTINGS[key].name), Finding.OK, f"{listed(entries, most=30)}.")


def _open_matters(ranked: Ranked) -> Iterator[Check]:
    for entry in ranked.logged:
        if entry.problem.code in ("season-file-unread", "circuit-event-unread", "archive-file-unread"):
            yield Check(say("Not counted"), Finding.FAILED, entry.problem.message)
        elif entry.problem.code in ("circuit-event-open", "archive-event-open"):
            yield Check(say("Events"), Finding.LOOK, entry.problem.message)
    if isinstance(ranked, RankedEvent) and (waiting := int(ranked.scored.games["in_progress"].sum())):
        yield Check(
            say("Games in progress"),
            Finding.LOOK,
            say("There is no result yet for {games}.", games=counted(waiting, "game")),
        )
    severities = Counter(entry.problem.severity for entry in ranked.logged)
    if not (severities["error"] or severities["warning"]):
        yield Check(say("Problems"), Finding.OK, say("There is no error or warning."))
        return
    is_grave = any(entry.affects_standings and entry.problem.severity == "error" for entry in ranked.logged)
    counts = [
        counted(severities[severity], severity) for severity in ("error", "warning") if severities[severity]
    ]
    yield Check(
        say("Problems"),
        Finding.FAILED if is_grave else Finding.LOOK,
        say("The Problems sheet has {counts:and}.", counts=counts),
    )


def _fingerprint(digests: Mapping[str, str]) -> str:
    """The inputs' fingerprint.

    Of several files, it is the SHA-256 of theirs, one after another as About lists them.
    """
    if not digests:
        return say("The input was not a file, so it has no fingerprint.")
    first, *others = digests.values()
    digest = hashlib.sha256("".join(digests.values()).encode()).hexdigest() if others else first
    return say("Fingerprint of {files}: SHA-256 {digest}", files=listed(digests, most=3), digest=digest)
