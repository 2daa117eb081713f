"""Follows a Python program through its syntax tree, and runs none of it.

Both ways of a test that cannot be decided are followed. The project's own modules are read as they
are needed. A call of anything else is modelled, or shown to `unseen`.
"""

from __future__ import annotations

import ast
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial

from python_expressions import MISFIT, Expressions, is_environment
from python_library import Library, own
from python_source import Chunk
from python_values import (
    ABSENT,
    Choices,
    Function,
    Imported,
    Instance,
    Items,
    Module,
    Scope,
    Table,
    Unknown,
    Value,
    either,
    flatten,
    options_of,
    perhaps,
    same,
)
from text import Text
from world import MAX_CALL_DEPTH

Way = tuple[Choices, Callable[[], None]]
ALWAYS_THERE = ("torch", "setuptools", "os", "sys", "packaging")


class Jump(Exception):
    """return, break, continue or raise."""


class Interpreter(Expressions):
    """A method named run_NODE follows that kind of statement."""

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.modules: dict[str, Module] = {}
        self.open_tries = 0
        self.running: list[ast.AST] = []
        self.returned: list[tuple[Value, Choices]] = []
        self.functions: list[Function] = []
        self.entered: set[ast.AST] = set()
        # The blocks that a sure test has passed over, each with its variables.
        self.skipped: dict[ast.AST, tuple[list[ast.stmt], Scope, Chunk]] = {}

    def unseen(self, name: str, given: list[Value], named: Table, node: ast.Call) -> Value:
        return Unknown(name + "()")

    @contextmanager
    def inside(self, scope: Scope, chunk: Chunk) -> Iterator[None]:
        outer = self.scope, self.chunk
        self.scope, self.chunk = scope, chunk
        try:
            yield
        finally:
            self.scope, self.chunk = outer

    def run_chunk(self, chunk: Chunk, tree: ast.Module, scope: Scope) -> None:
        with self.inside(scope, chunk):
            for statement in tree.body:
                with suppress(Jump):
                    self.run([statement])

    def new_module(self, path: str, name: str) -> Scope:
        scope = Scope(names={"__file__": Text(path), "__name__": Text(name)})
        self.modules.setdefault(path, Module(path)).scope = scope
        return scope

    def scope_of(self, module: Module) -> Scope:
        module = self.modules.setdefault(module.path, module)
        if module.scope:
            return module.scope
        scope = self.new_module(module.path, "module")
        content = self.world.bytes_of(module.path) or b""
        is_wanted = not self.is_tired() or has_device_code(content.decode("latin-1"))
        chunk = Chunk.of_file(module.path, content * is_wanted)
        self.world.steps += len(chunk.chars) // 20
        choices, self.choices = self.choices, frozenset()
        with suppress(SyntaxError, ValueError):
            self.run_chunk(chunk, chunk.parse(), scope)
        self.choices = choices
        return scope

    def find_module(self, name: str, level: int = 0) -> Value:
        folders = [os.path.dirname(self.chunk.path)]
        while folders[-1].startswith(self.world.root + "/"):
            folders.append(os.path.dirname(folders[-1]))
        # In a package, a plain import does not look beside the file.
        tops = [folder for folder in folders if not os.path.exists(folder + "/__init__.py")]
        starts = folders[level - 1 : level] if level else [*tops, self.library.folder]
        found = (module_at(os.path.join(start, *name.split("."))) for start in starts)
        return next(filter(None, found), Unknown(name))

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, Unknown):
            whole = f"{owner.name}.{name}"[-200:]
            return own(self.library.constants.get(whole, Unknown(whole)))
        if isinstance(owner, Module):
            is_package = owner.path.endswith("/__init__.py")
            below = is_package and module_at(f"{os.path.dirname(owner.path)}/{name}")
            return below or self.member_of(self.scope_of(owner), name)
        if isinstance(owner, Instance):
            return self.instance_member(owner, name)
        if isinstance(owner, (Items, Table)) and (change := self.mutator(owner, name)):
            return change
        return self.lift(lambda: self.library.member(owner, name))

    def instance_member(self, owner: Instance, name: str) -> Value:
        holders = [owner]
        for holder in holders:
            if name in holder.attributes:
                options = options_of(holder.attributes[name], self.choices)
                value = either(option for option in options if option[0] is not ABSENT)
                is_method = isinstance(value, Function) and "staticmethod" not in value.decorators
                if is_method and (not holder.is_class or owner.is_class):
                    is_method = "classmethod" in value.decorators
                if is_method and value.decorators & {"property", "cached_property"}:
                    return self.enter(value, [owner], Table())
                return replace(value, owner=owner) if is_method else value
            holders += (base for base in holder.bases if isinstance(base, Instance))
        return Unknown("?." + name)

    def mutator(self, whole: Items | Table, name: str) -> Value:
        doubts = self.choices - whole.made_under

        def extend(more: Value) -> None:
            if isinstance(whole, Items):
                whole.extend([perhaps(item, doubts) for item in self.elements(more)])

        def remove(item: Value) -> None:
            if isinstance(whole, Items):
                at = whole.index(item)
                undone = frozenset((test, not way) for test, way in doubts)
                whole[at : at + 1] = [perhaps(item, undone)] if undone else []

        def update(more: Value = (), **named: Value) -> None:
            for key, value in {**dict(more), **named}.items():
                self.store(whole, key, value)

        def setdefault(key: Value, value: Value = None) -> Value:
            update({} if key in whole else {key: value})
            return whole[key]

        if isinstance(whole, Table):
            return {"update": update, "setdefault": setdefault}.get(name)
        return {
            **dict.fromkeys(("append", "add"), lambda item: extend([item])),
            **dict.fromkeys(("extend", "update"), extend),
            "insert": lambda at, item: whole.insert(at, perhaps(item, doubts)),
            "remove": remove,
        }.get(name)

    def store(self, whole: Value, key: Value, value: Value) -> None:
        doubts = self.choices - whole.made_under
        old = whole.get(key, ABSENT) if isinstance(whole, Table) else whole[key]
        undone = frozenset((test, not way) for test, way in doubts if len(doubts) == 1)
        whole[key] = either([(value, doubts), (old, undone)]) if doubts else value

    def value_Call(self, node: ast.Call) -> Value:
        callee, given, named = self.value(node.func), self.spread(node.args), Table()
        for keyword in node.keywords:
            value = self.value(keyword.value)
            if keyword.arg:
                named[keyword.arg] = value
            else:
                named.update(value if isinstance(value, dict) else {"**": value})
        ways = []
        for option, choices in options_of(callee, self.choices):
            with self.choosing(choices):
                ways.append((self.call(option, given, named, node), choices))
        return ways[0][0] if len(ways) == 1 else either(ways)

    def call(self, callee: Value, given: list[Value], named: Table, node: ast.Call) -> Value:
        if isinstance(callee, Function):
            return self.enter(callee, given, named)
        if isinstance(callee, Instance) and callee.is_class:
            return self.construct(callee, given, named)
        if isinstance(callee, Instance) and (bound := callee.attributes.get("__partial__")):
            return self.call(bound[0], [*bound[1], *given], Table({**bound[2], **named}), node)
        name = callee.name if isinstance(callee, Unknown) else "?"
        if name == "globals":
            return Table(self.scope_of(self.modules[self.chunk.path]).names)
        if name in ("map", "filter") and len(given) == 2:
            items = self.elements(given[1])
            results = [self.call(given[0], [item], Table(), node) for item in items]
            return Items(results if name == "map" else (i for i, r in zip(items, results) if r))
        if name == "getattr" and len(given) > 1:
            return self.lift(self.attribute, *given[:2])
        if name in ("sys.exit", "exit", "quit"):
            self.run_Raise(None)
            return None
        model = callee if callable(callee) else self.library.models.get(name)
        if not model:
            return self.unseen(name, given, named, node)
        if getattr(model, "__qualname__", "").startswith("Interpreter.mutator"):
            return self.lift(lambda: model(*given, **named))

        def apply(*chosen: Value) -> Value:
            return model(*chosen[: len(given)], **dict(zip(named, chosen[len(given) :])))

        result = self.lift(apply, *given, *named.values())
        is_new = isinstance(result, (Items, Table)) and name != "?"
        return self.fresh(result) if is_new else result

    def construct(self, kind: Instance, given: list[Value], named: Table) -> Instance:
        made = Instance(self.fresh(Table()), [kind])
        if isinstance(start := self.instance_member(made, "__init__"), Function):
            self.enter(start, given, named)
        else:  # As a dataclass.
            made.attributes.update(named)
        return made

    def enter(self, function: Function, given: list[Value], named: Table) -> Value:
        node, parameters = function.node, function.node.args
        if node in self.running or len(self.running) == MAX_CALL_DEPTH:
            return Unknown()
        is_foreign = function.chunk.path != next(iter(self.modules))
        if is_foreign and self.is_tired() and not has_device_code([*given, *named.values()]):
            return Unknown()
        given = [function.owner, *given] if function.owner else given
        names = [parameter.arg for parameter in parameters.posonlyargs + parameters.args]
        every = names + [parameter.arg for parameter in parameters.kwonlyargs]
        bound: dict[str, Value] = {name: Unknown("parameter") for name in every}
        bound.update({**function.defaults, **dict(zip(names, given))})
        bound.update({name: value for name, value in named.items() if name in every})
        if parameters.vararg:
            bound[parameters.vararg.arg] = tuple(given[len(names) :])
        if parameters.kwarg:
            bound[parameters.kwarg.arg] = Table(p for p in named.items() if p[0] not in every)
        self.entered.add(node)
        self.running.append(node)
        outer, self.returned = self.returned, []
        with self.inside(Scope(function.scope, bound), function.chunk), suppress(Jump):
            body = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
            self.run([*body, ast.Return(None)])
        self.running.pop()
        returned, self.returned = self.returned, outer
        if any(isinstance(inner, (ast.Yield, ast.YieldFrom)) for inner in own_nodes(node)):
            return Unknown()
        return either((value, choices - self.choices) for value, choices in returned)

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            is_outer = target.id in self.scope.outer
            (self.holder(target.id) if is_outer else self.scope).names[target.id] = value
        elif isinstance(target, (ast.Tuple, ast.List)):
            for index, part in enumerate(target.elts):
                is_exact = not any(isinstance(p, ast.Starred) for p in target.elts[: index + 1])
                item = self.lift(lambda whole, at: whole[at], value, index)
                self.assign(
                    part.value if isinstance(part, ast.Starred) else part,
                    item if is_exact else Unknown(),
                )
        elif isinstance(target, (ast.Attribute, ast.Subscript)):
            key = target.attr if isinstance(target, ast.Attribute) else self.value(target.slice)
            for whole, _ in options_of(self.value(target.value), self.choices):
                constants = self.library.constants
                if isinstance(whole, Unknown) and (name := f"{whole.name}.{key}") in constants:
                    constants[name] = (
                        either([(value, self.choices), (constants[name], frozenset())])
                        if self.choices
                        else value
                    )
                table = self.library.environment if is_environment(whole) else whole
                with suppress(*MISFIT):
                    self.store(
                        table.attributes if isinstance(table, Instance) else table, key, value
                    )

    def run(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.world.step()
            if follow := getattr(self, "run_" + type(statement).__name__, None):
                follow(statement)

    def fork(self, *ways: Way) -> None:
        scopes = [self.scope]
        while parent := scopes[-1].parent:
            scopes.append(parent)
        starts, ends, jumps = [scope.names for scope in scopes], [], []
        for choices, way in ways:
            for scope, start in zip(scopes, starts):
                scope.names = dict(start)
            try:
                with self.choosing(choices):
                    way()
                ends.append((choices, [scope.names for scope in scopes]))
            except Jump as jump:
                jumps.append(jump)
                if jump.args in (("break",), ("continue",)):
                    ends.append((choices, [scope.names for scope in scopes]))
        for index, scope in enumerate(scopes):
            scope.names = starts[index]
            for name in {name for _, end in ends for name in end[index]}:
                values = [(end[index][name], c) for c, end in ends if name in end[index]]
                is_same = all(same(value, values[0][0]) for value, _ in values)
                scope.names[name] = values[0][0] if is_same else self.merged(values)
        if len(jumps) == len(ways):
            raise jumps[0]

    def merged(self, values: list[tuple[Value, Choices]]) -> Value:
        return either(
            (self.attribute(value.module, value.name) if isinstance(value, Imported) else value, c)
            for value, c in values
        )

    def run_If(self, node: ast.If | ast.While) -> None:
        known, if_true, if_false = self.decide(node.test)
        if known is None:
            self.fork(
                (if_true, lambda: self.block(node.body)),
                (if_false, lambda: self.block(node.orelse)),
            )
            return
        if other := node.orelse if known else node.body:
            copy = replace(self.scope, names=dict(self.scope.names))
            self.skipped.setdefault(other[0], (other, copy, self.chunk))
        self.block(node.body if known else node.orelse)

    def block(self, statements: list[ast.stmt]) -> None:
        self.entered.update(statements[:1])
        self.run(statements)

    def round(self, choices: Choices, body: Callable[[], None]) -> bool:
        """Whether the loop goes on."""
        try:
            if choices:
                test, way = next(iter(choices))
                undone = frozenset({(test, not way)} if len(choices) == 1 else ())
                self.fork((choices, body), (undone, lambda: None))
            else:
                body()
        except Jump as jump:
            if jump.args not in (("break",), ("continue",)):
                raise
            return jump.args == ("continue",)
        return True

    def run_While(self, node: ast.While) -> None:
        self.round(frozenset({(object(), True)}), lambda: self.run_If(node))

    def run_For(self, node: ast.For) -> None:
        for item, choices in self.rounds(node.iter):
            self.assign(node.target, item)
            if not self.round(choices - self.choices, lambda: self.run(node.body)):
                return
        self.run(node.orelse)

    def run_Try(self, node: ast.Try) -> None:
        def handle() -> None:
            self.run(node.handlers[0].body)

        imported = [
            name.partition(".")[0]
            for each in node.body
            if isinstance(each, (ast.Import, ast.ImportFrom))
            for name in (
                [each.module or "os"] if isinstance(each, ast.ImportFrom) else [each.names[0].name]
            )
        ]
        # Whether a package is installed where the project is built cannot be told.
        if node.handlers and any(name not in ALWAYS_THERE for name in imported):
            test = object()
            ways = frozenset({(test, True)}), frozenset({(test, False)})
            self.fork((ways[0], lambda: self.run(node.body + node.orelse)), (ways[1], handle))
        else:
            self.open_tries += 1
            try:
                self.run(node.body + node.orelse)
            except Jump as jump:
                if jump.args != ("raise",) or not node.handlers:
                    raise
                handle()
            finally:
                self.open_tries -= 1
            for handler in node.handlers:
                self.skipped.setdefault(handler, (handler.body, Scope(self.scope), self.chunk))
        self.run(node.finalbody)

    def run_Match(self, node: Value) -> None:
        self.fork(
            *((frozenset({(case, True)}), partial(self.run, case.body)) for case in node.cases)
        )

    def run_With(self, node: ast.With) -> None:
        for item in node.items:
            value = self.value(item.context_expr)
            if item.optional_vars:
                self.assign(item.optional_vars, value)
        self.run(node.body)

    def run_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            self.value(node.value)

    def run_Assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def run_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.value(node.value))

    def run_AugAssign(self, node: ast.AugAssign) -> None:
        old, more = self.value(node.target), self.value(node.value)
        if isinstance(old, Items) and isinstance(node.op, ast.Add):
            self.mutator(old, "extend")(more)
        else:
            self.assign(node.target, self.operate(node.op, old, more))

    def run_Return(self, node: ast.Return) -> None:
        self.returned.append((node.value and self.value(node.value), self.choices))
        raise Jump("return")

    def run_Raise(self, _: ast.Raise | None) -> None:
        # An error that would end every run may be the reader's own, so what follows is read.
        if self.choices or self.open_tries:
            raise Jump("raise")

    def run_Break(self, node: ast.stmt) -> None:
        raise Jump(type(node).__name__.lower())

    run_Continue = run_Break

    def run_Global(self, node: ast.Global) -> None:
        self.scope.outer.update(node.names)

    run_Nonlocal = run_Global

    def run_FunctionDef(self, node: ast.FunctionDef) -> None:
        self.scope.names[node.name] = function = self.value_Lambda(node)
        self.functions.append(function)

    run_AsyncFunctionDef, run_AsyncFor, run_AsyncWith = run_FunctionDef, run_For, run_With

    def run_ClassDef(self, node: ast.ClassDef) -> None:
        members, first = Scope(self.scope), len(self.functions)
        with self.inside(members, self.chunk):
            self.run(node.body)
        kind = Instance(Table(members.names), self.spread(node.bases), is_class=True)
        self.scope.names[node.name] = kind
        for index, method in enumerate(self.functions[first:], first):
            method.scope = self.scope
            if "staticmethod" not in method.decorators:
                self.functions[index] = replace(method, owner=kind)

    def run_Import(self, node: ast.Import) -> None:
        for each in node.names:
            name = each.name if each.asname else each.name.partition(".")[0]
            self.scope.names[each.asname or name] = self.find_module(name)

    def run_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = self.find_module(node.module or "", node.level)
        for each in node.names:
            if each.name == "*":
                self.scope.starred.append(module)
            else:
                self.scope.names[each.asname or each.name] = Imported(module, each.name)


def has_device_code(value: Value) -> bool:
    return any("__global__" in text or "__device__" in text for text in flatten(value))


def module_at(path: str) -> Module | None:
    path = path.rstrip("/")
    if os.path.isfile(path + ".py") and not os.path.isfile(path + "/__init__.py"):
        return Module(path + ".py")
    has_python = os.path.isdir(path) and any(name.endswith(".py") for name in os.listdir(path))
    return Module(path + "/__init__.py") if has_python else None


@cache
def own_nodes(function: ast.AST) -> list[ast.AST]:
    nodes = list(ast.iter_child_nodes(function))
    for node in nodes:
        if not isinstance(node, (ast.FunctionDef, ast.Lambda)):
            nodes += ast.iter_child_nodes(node)
    return nodes
