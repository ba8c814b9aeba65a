"""A circuit's rule that is the user's own formula."""

import re
from functools import cache

import numpy as np

from scorebook.competitions.circuit.rules import RULES, CircuitRule, Size
from scorebook.core.formulas.functions import FUNCTIONS, Value
from scorebook.core.formulas.syntax import FormulaError, Node, parse
from scorebook.core.formulas.trees import check_node, evaluate, is_truth
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import suggestion
from scorebook.core.wording import say

_NAMES = ("place", "players", "boards")
_NAME = re.compile("|".join(_NAMES), re.IGNORECASE)


def formula_rule(text: str, at: int, log: Log) -> CircuitRule | None:
    try:
        tree = parse(text)
        nodes = [node for node in tree.walk() if not is_truth(node)]
        for node in nodes:
            if node.kind in ("name", "bracketed") and node.text.lower() not in _NAMES:
                advice = suggestion(node.text, _NAMES, say("A formula may use place, players and boards."))
                complaint = say("nothing is called {name:quoted}. {advice}", name=node.text, advice=advice)
                raise FormulaError(complaint, node.position)
            check_node(node, [name for name, function in FUNCTIONS.items() if not function.of_board])
    except FormulaError as error:
        ids = [rule.id for rule in RULES]
        mistake = say(
            "As a formula it has a mistake at character {position}: {complaint}",
            position=error.position + 1,
            complaint=error.complaint,
        )
        log.add(
            "formula-wrong",
            Phrase("Circuit points is not one of {ids:commas}. {advice}"),
            at,
            ids=ids,
            advice=suggestion(text, ids, mistake),
        )
        return None

    @cache
    def every_place(size: Size) -> list[float]:
        places = np.arange(1.0, size.players + 1)
        named = {
            "place": places,
            "players": np.array(float(size.players)),
            "boards": np.array(float(size.boards)),
        }

        def look_up(node: Node) -> Value:
            return Value(named[node.text.lower()])

        with np.errstate(all="ignore"):
            value = evaluate(tree, look_up, places.shape)
        points = np.where(value.undefined | np.isinf(value.numbers), np.nan, value.numbers)
        return list(np.broadcast_to(points, places.shape))

    def points_for_place(place: int, size: Size) -> tuple[float, str]:
        figures = dict(zip(_NAMES, (place, size.players, size.boards), strict=True))
        return every_place(size)[place - 1], _NAME.sub(lambda name: str(figures[name[0].lower()]), wording)

    wording, used = text.lstrip("= "), {node.text.lower() for node in nodes}
    needs = ("players", "boards") if "boards" in used else ("players",)
    return CircuitRule(
        wording,
        say("{formula}, added up.", formula=wording),
        say("Circuit points in the settings"),
        points_for_place,
        needs,
    )
