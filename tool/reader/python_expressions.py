"""Evaluates Python's expressions on values that may be unknown."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import python_strings as strings
from python_library import MAX_ROUNDS, Fill, Library, operate, own
from python_source import Chunk
from python_values import (
    ABSENT,
    Choices,
    Either,
    Function,
    Imported,
    Instance,
    Items,
    Release,
    Scope,
    Table,
    Unknown,
    Value,
    either,
    is_known,
    lift,
    options_of,
    perhaps,
    to_text,
    truth,
)
from text import HOLE, Text, join

# What a model raises for values that it was not made for.
MISFIT = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, OSError, re.error)
# Past so many steps, a loop makes one round with an unknown element, and other modules are
# followed only where they have device code or are given some.
THOROUGH_STEPS = 50_000
ORDERS = {"Eq": "eq", "NotEq": "ne", "Lt": "lt", "LtE": "le", "Gt": "gt", "GtE": "ge"}


class Expressions:
    """A method named value_NODE evaluates that kind of node."""

    def __init__(self, library: Library) -> None:
        self.library, self.world = library, library.world
        self.scope = Scope()
        self.chunk = Chunk("", "", (), ())
        self.choices: Choices = frozenset()

    def attribute(self, owner: Value, name: str) -> Value:
        raise NotImplementedError

    def assign(self, target: ast.expr, value: Value) -> None:
        raise NotImplementedError

    def value(self, node: ast.expr) -> Value:
        self.world.step()
        evaluate = getattr(self, "value_" + type(node).__name__, None)
        return evaluate(node) if evaluate else Unknown()

    def lift(self, apply: Callable[..., Value], *values: Value) -> Value:
        def safely(*chosen: Value) -> Value:
            try:
                result = apply(*chosen)
                return self.lift(result[1], *result[0]) if isinstance(result, Fill) else own(result)
            except MISFIT:
                return Unknown()

        return lift(safely, values, self.choices)

    def fresh(self, container: Value) -> Value:
        container.made_under = self.choices
        return container

    @contextmanager
    def choosing(self, more: Choices) -> Iterator[None]:
        outer, self.choices = self.choices, self.choices | more
        try:
            yield
        finally:
            self.choices = outer

    def decide(self, test: ast.expr) -> tuple[bool | None, Choices, Choices]:
        """The truth, and the choices that stand for true and for false."""
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            inner, if_true, if_false = self.decide(test.operand)
            return None if inner is None else not inner, if_false, if_true
        value = self.value(test)
        known = truth(value, self.choices)
        if known is not None:
            return known, frozenset(), frozenset()
        # The same test of the same values goes the same way.
        names = [node.id for node in ast.walk(test) if isinstance(node, ast.Name)]
        key = ast.dump(test), tuple(id(self.holder(name).names.get(name)) for name in names)
        ways = []
        for way in (True, False):
            if (key, way) in self.choices:
                return way, frozenset(), frozenset()
            fitting = [c for o, c in options_of(value, self.choices) if truth(o) in (way, None)]
            ways.append(frozenset.intersection(*fitting or [frozenset()]) | {(key, way)})
        return None, ways[0], ways[1]

    def holder(self, name: str) -> Scope:
        scope = self.scope
        while scope.parent and name not in scope.names:
            scope = scope.parent
        return scope

    def member_of(self, scope: Scope, name: str) -> Value:
        if name in scope.names:
            value = scope.names[name]
            if isinstance(value, Imported):
                scope.names[name] = Unknown(name)  # For modules that import one another.
                value = scope.names[name] = self.attribute(value.module, value.name)
            return value
        found = (self.attribute(module, name) for module in reversed(scope.starred))
        return next((value for value in found if not isinstance(value, Unknown)), Unknown(name))

    def value_Name(self, node: ast.Name) -> Value:
        return self.member_of(self.holder(node.id), node.id)

    def value_Attribute(self, node: ast.Attribute) -> Value:
        return self.lift(lambda owner: self.attribute(owner, node.attr), self.value(node.value))

    def value_Constant(self, node: ast.Constant) -> Value:
        return self.chunk.constants(node)[0] if isinstance(node.value, (str, bytes)) else node.value

    def value_JoinedStr(self, node: ast.JoinedStr) -> Value:
        constants = iter(self.chunk.constants(node))
        parts = [
            self.field(part) if isinstance(part, ast.FormattedValue) else next(constants)
            for part in node.values
        ]
        return self.lift(lambda *chosen: join(map(to_text, chosen)), *parts)

    def field(self, node: ast.FormattedValue) -> Value:
        forms = node.format_spec.values if isinstance(node.format_spec, ast.JoinedStr) else []
        form = "".join(str(getattr(part, "value", "")) for part in forms)[:9]
        return self.lift(
            lambda value: strings.formatted(value, lambda known: format(known, form)),
            self.value(node.value),
        )

    def elements(self, value: Value) -> list[Value]:
        if isinstance(value, Either):
            options = options_of(value, self.choices)
            return [perhaps(item, c) for option, c in options for item in self.elements(option)]
        if isinstance(value, Instance) and "readlines" in value.attributes:
            value = self.lift(value.attributes["readlines"])
        return list(value) if isinstance(value, (list, tuple, dict)) else [Unknown()]

    def rounds(self, node: ast.expr) -> Iterator[tuple[Value, Choices]]:
        """A loop's elements, each with the choices under which it is one."""
        whole = self.value(node)
        items = self.elements(whole)
        is_long = len(items) > 8 * MAX_ROUNDS or (len(items) > 4 and self.is_tired())
        if is_long or isinstance(whole, Unknown):
            yield Unknown(), frozenset({(object(), True)})
            return
        for item in items:
            options = options_of(item, self.choices)
            yield from (option for option in options if option[0] is not ABSENT)

    def is_tired(self) -> bool:
        return self.world.steps > THOROUGH_STEPS

    def spread(self, nodes: list[ast.expr]) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            is_many = isinstance(node, ast.Starred)
            value = self.value(node.value if isinstance(node, ast.Starred) else node)
            values += self.elements(value) if is_many else [value]
        return values

    def value_List(self, node: ast.List) -> Value:
        return self.fresh(Items(self.spread(node.elts)))

    value_Set = value_List

    def value_Tuple(self, node: ast.Tuple) -> Value:
        return tuple(self.spread(node.elts))

    def table(self, pairs: list[tuple[Value, Value]]) -> Value:
        return self.fresh(Table(p for p in pairs if not isinstance(p[0], (list, dict, tuple))))

    def value_Dict(self, node: ast.Dict) -> Value:
        pairs: list[tuple[Value, Value]] = []
        for key, written in zip(node.keys, node.values):
            value = self.value(written)
            if key:
                pairs.append((self.value(key), value))
            else:
                pairs += value.items() if isinstance(value, dict) else [(Unknown(), Unknown())]
        return self.table(pairs)

    def comprehend(self, loops: list[ast.comprehension], element: ast.expr) -> list[Value]:
        if not loops:
            return [self.value(element)]
        found: list[Value] = []
        for item, choices in self.rounds(loops[0].iter):
            self.scope = Scope(self.scope)
            self.assign(loops[0].target, item)
            tests = [self.decide(test) for test in loops[0].ifs]
            if all(known is not False for known, _, _ in tests):
                more = choices.union(*(if_true for _, if_true, _ in tests)) - self.choices
                with self.choosing(more):
                    made = self.comprehend(loops[1:], element)
                # So many elements as an unknown list has are one unknown part.
                is_endless = isinstance(item, Unknown) and choices
                found += [Unknown()] if is_endless else (perhaps(each, more) for each in made)
            self.scope = self.scope.parent or self.scope
        return found

    def value_ListComp(self, node: ast.ListComp) -> Value:
        return self.fresh(Items(self.comprehend(node.generators, node.elt)))

    value_SetComp = value_GeneratorExp = value_ListComp

    def value_DictComp(self, node: ast.DictComp) -> Value:
        pairs = self.comprehend(node.generators, ast.Tuple([node.key, node.value], ast.Load()))
        return self.table([pair if type(pair) is tuple else (pair, pair) for pair in pairs])

    def value_IfExp(self, node: ast.IfExp) -> Value:
        known, if_true, if_false = self.decide(node.test)
        if known is not None:
            return self.value(node.body if known else node.orelse)
        ways = []
        for way, choices in (node.body, if_true), (node.orelse, if_false):
            with self.choosing(choices):
                ways.append((self.value(way), choices))
        return either(ways)

    def value_BoolOp(self, node: ast.BoolOp) -> Value:
        decisive = isinstance(node.op, ast.Or)
        is_open = False
        for operand in node.values:
            value = self.value(operand)
            known = truth(value, self.choices)
            if known is decisive:
                break
            is_open |= known is None
        if is_open and decisive and isinstance(value, str) and value:
            return either([(value, frozenset()), (Text(HOLE + "?"), frozenset())])
        return Unknown() if is_open and known is not decisive else value

    def value_UnaryOp(self, node: ast.UnaryOp) -> Value:
        def apply(value: Value) -> Value:
            if isinstance(node.op, ast.Not):
                return Unknown() if truth(value) is None else not value
            return -value if isinstance(node.op, ast.USub) else Unknown()

        return self.lift(apply, self.value(node.operand))

    def operate(self, sign: ast.operator, left: Value, right: Value) -> Value:
        result = self.lift(lambda *sides: operate(type(sign).__name__, *sides), left, right)
        return self.fresh(result) if isinstance(result, Items) else result

    def value_BinOp(self, node: ast.BinOp) -> Value:
        return self.operate(node.op, self.value(node.left), self.value(node.right))

    def compare(self, sign: str, left: Value, right: Value) -> Value:
        if sign in ("In", "NotIn"):
            if is_environment(right):
                right = () if (found := self.library.getenv(left)) is None else (left, found)
                right = found if isinstance(found, Unknown) else right
            is_sure = is_known(left) and not isinstance(right, Unknown)
            if is_sure and (left in right or is_known([*right] if type(right) is Table else right)):
                return (left in right) == (sign == "In")
            return Unknown()
        if sign in ("Is", "IsNot") and Unknown not in (type(left), type(right)):
            return (left is right) == (sign == "Is")
        if not is_known([left, right]):
            return Unknown()
        if isinstance(left, Release) and type(right) is tuple:
            left = left[: len(right)]
        elif isinstance(left, Text) and isinstance(right, tuple):
            return Unknown()
        return getattr(operator, ORDERS[sign])(left, right)

    def value_Compare(self, node: ast.Compare) -> Value:
        def apply(*sides: Value) -> Value:
            signs = [type(sign).__name__ for sign in node.ops]
            results = [self.compare(*test) for test in zip(signs, sides, sides[1:])]
            return False if False in results else Unknown() if not is_known(results) else True

        return self.lift(apply, *map(self.value, [node.left, *node.comparators]))

    def value_Slice(self, node: ast.Slice) -> Value:
        bounds = [part and self.value(part) for part in (node.lower, node.upper, node.step)]
        return slice(*bounds) if is_known(bounds) else Unknown()

    def value_Subscript(self, node: ast.Subscript) -> Value:
        def apply(whole: Any, key: Value) -> Value:
            if is_environment(whole):
                return self.library.getenv(key, Unknown())
            if isinstance(whole, Text) and isinstance(key, slice):
                return Text(whole[key], whole.marks[key])
            if isinstance(whole, Table) and isinstance(key, Unknown):
                return either((v, frozenset()) for v in whole.values())
            return either(o for o in options_of(whole[key], self.choices) if o[0] is not ABSENT)

        return self.lift(apply, self.value(node.value), self.value(node.slice))

    def value_NamedExpr(self, node: ast.NamedExpr) -> Value:
        self.assign(node.target, value := self.value(node.value))
        return value

    def value_Await(self, node: ast.Await) -> Value:
        return self.value(node.value)

    def value_Lambda(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> Function:
        given = node.args
        names = [argument.arg for argument in given.posonlyargs + given.args][::-1]
        written = [
            *zip(names, given.defaults[::-1]),
            *zip((argument.arg for argument in given.kwonlyargs), given.kw_defaults),
        ]
        defaults = {name: self.value(default) for name, default in written if default}
        decorators = {getattr(each, "id", "") for each in getattr(node, "decorator_list", ())}
        return Function(node, self.scope, self.chunk, defaults, decorators)


def is_environment(value: Value) -> bool:
    return isinstance(value, Unknown) and value.name == "os.environ"
