import ast

from tests.events import ROOT

LAYERS = [
    {
        "version",
        "flags",
        "phrases",
        "spelling",
        "names",
        "problems",
        "source",
        "arrays",
        "log",
        "places",
        "parts",
    },
    {"sheets"},
    {"settings"},
    {"seats", "scored", "typed_scores"},
    {"diplomacy"},
    {"progress"},
    {"standings"},
    {"report"},
    {"event", "pipeline", "api", "lookup", "system_flags", "starter"},
    {"batch", "terminal", "cli", "__main__", "__init__"},
]
LAYER = {name: depth for depth, names in enumerate(LAYERS) for name in names}
GAMES = {"diplomacy", "progress"}


def imports():
    for path in (ROOT / "scorebook").rglob("*.py"):
        importer = path.relative_to(ROOT / "scorebook").with_suffix("").parts[0]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("scorebook"):
                yield from ((importer, f"{node.module}.{name.name}".split(".")[1]) for name in node.names)


def test_imports_follow_the_pipeline():
    assert [(a, b) for a, b in imports() if LAYER[b] > LAYER[a]] == []


def test_the_standings_the_report_and_each_game_know_no_other_game():
    assert [(a, b) for a, b in imports() if a in {"standings", "report", *GAMES} and b in GAMES - {a}] == []
