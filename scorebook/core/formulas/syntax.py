"""Turns a formula's text into a tree, with Excel's precedence: signs, %, ^, * and /, + and -, comparisons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from scorebook.core.wording import say

MOST_CHARACTERS, MOST_LEVELS = 2000, 50

_GRAMMAR = r"""
?start: comparison
comparison: sum (COMPARE sum)* -> chain
sum: product (SIGN product)* -> chain
product: power (TIMES power)* -> chain
power: signed (CARET signed)* -> chain
signed: SIGN* atom PERCENT* -> signed
?atom: NUMBER -> number
    | TEXT -> text
    | NAME -> name
    | BRACKETED -> bracketed
    | NAME "(" (comparison (";" comparison)*)? ")" -> call
    | "(" comparison ")"
COMPARE: "<=" | ">=" | "<>" | "<" | ">" | "="
SIGN: "+" | "-"
TIMES: "*" | "/"
CARET: "^"
PERCENT: "%"
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?/
NAME: /[^\W\d]\w*/
BRACKETED: /\[[^][]+\]/
TEXT: /"[^"]*"/
%ignore /\s+/
"""
# What a word processor makes of the signs.
_LOOKALIKES = str.maketrans("×÷−–“”„", '*/--"""')
_PIECE = re.compile(r'"[^"]*"|\[[^][]*\]|[^\W\d]\w*\s*\(|[^\W\d]\w*|[();,]')


class FormulaError(Exception):
    """A mistake in a formula.

    `complaint` is in the language spoken, and `position` counts characters from 0.
    """

    def __init__(self, complaint: str, position: int = 0) -> None:
        super().__init__(complaint)
        self.complaint, self.position = complaint, position


@dataclass(frozen=True)
class Node:
    kind: str
    """number, text, name, bracketed, call, or chain: operands with operators of one rank between them."""
    text: str
    position: int
    operands: tuple["Node", ...] = ()
    operators: tuple[str, ...] = ()

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.operands)


@lru_cache(maxsize=256)
def parse(formula: str) -> Node:
    """The formula as a tree. Raises FormulaError."""
    if len(formula) > MOST_CHARACTERS:
        complaint = say("it has over {most:,} characters. Split it into several parts.", most=MOST_CHARACTERS)
        raise FormulaError(complaint, MOST_CHARACTERS)
    text = re.sub(r"\A(\s*)=", r"\1 ", formula.translate(_LOOKALIKES))
    try:
        tree: Any = _parser().parse(_with_semicolons(text))
    except UnexpectedCharacters as error:
        complaint = say(
            "{text:quoted} has no meaning there. Remove it, or complete what it starts.", text=error.char
        )
        raise FormulaError(complaint, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        raise _unexpected(error.token, error.expected, formula) from None
    assert isinstance(tree, Node)
    return tree


def _unexpected(token: Token, expected: set[str], formula: str) -> FormulaError:
    wants_value = "NUMBER" in expected
    if token.type == "$END":
        if wants_value:
            return FormulaError(say("it ends too soon. Add a value."), len(formula))
        return FormulaError(say("it ends too soon. Add a closing bracket."), len(formula))
    at = token.start_pos or 0
    if wants_value:
        advice = say("Put a number or a name before it.")
    else:
        advice = (
            say("Check the brackets.") if token in (")", ";") else say("Put an operator such as * before it.")
        )
    text = formula[at : at + len(token)]
    return FormulaError(say("{text:quoted} can't come here. {advice}", text=text, advice=advice), at)


def _with_semicolons(text: str) -> str:
    """The text with a semicolon between arguments and a point in decimals. No character moves.

    A comma between digits is a decimal one if the formula has semicolons, or if it is in no function.
    """
    pieces, characters = list(_PIECE.finditer(text)), list(text)
    has_semicolons = any(piece[0] == ";" for piece in pieces)
    is_call: list[bool] = []
    for piece in pieces:
        at = piece.start()
        if piece[0].endswith("("):
            is_call.append(len(piece[0]) > 1)
            if len(is_call) > MOST_LEVELS:
                raise FormulaError(
                    say("its brackets go over {most} deep. Split it into several parts.", most=MOST_LEVELS),
                    at,
                )
        elif piece[0] == ")":
            del is_call[-1:]
        elif piece[0] == ",":
            is_decimal = bool(re.fullmatch("[0-9],[0-9]", text[max(at - 1, 0) : at + 2]))
            if has_semicolons and not is_decimal:
                raise FormulaError(
                    say("it has both commas and semicolons between arguments. Use one kind."), at
                )
            is_decimal &= has_semicolons or not any(is_call)
            is_grouped = re.search(r"[1-9][0-9]*\Z", text[:at]) and re.match(r",[0-9]{3}(?![0-9])", text[at:])
            if is_decimal and is_grouped and not has_semicolons:
                raise FormulaError(
                    say("the comma could mark thousands or decimals. Remove it, or use a point."), at
                )
            characters[at] = "." if is_decimal else ";"
    return "".join(characters)


class _Builder(Transformer[Token, Node]):
    def chain(self, items: list[Any]) -> Node:
        first: Node = items[0]
        if len(items) == 1:
            return first
        return Node("chain", "", first.position, tuple(items[::2]), tuple(map(str, items[1::2])))

    def signed(self, items: list[Any]) -> Node:
        """Signs and percent signs become a product and a quotient."""
        node: Node = next(item for item in items if isinstance(item, Node))
        steps = [("*", "-1")] * (items.count("-") % 2) + [("/", "100")] * items.count("%")
        numbers = (Node("number", text, node.position) for _, text in steps)
        return (
            Node("chain", "", node.position, (node, *numbers), tuple(s for s, _ in steps)) if steps else node
        )

    def call(self, items: list[Any]) -> Node:
        return Node("call", items[0].upper(), items[0].start_pos, tuple(items[1:]))

    def __default__(self, data: str, children: list[Any], meta: object) -> Any:
        if data.startswith("__"):  # One of Lark's own rules for a repetition.
            return super().__default__(data, children, meta)  # type: ignore[no-untyped-call]
        text = children[0][1:-1] if data in ("text", "bracketed") else str(children[0])
        return Node(str(data), text, children[0].start_pos)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())
