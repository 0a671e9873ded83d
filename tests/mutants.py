"""Makes a lab's solution wrong in every small way that it can."""

import ast
import copy
from collections import Counter

SWAPS = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.FloorDiv,
    ast.And: ast.Or,
    ast.Or: ast.And,
}


def mutants(folder):
    """Each mutant's name, its file and that file's new text."""
    seen = Counter()
    for path in sorted(folder.glob("*.*")):
        mutate = _scripts if path.suffix == ".py" else _options
        for change, text in mutate(path.read_text("utf-8")):
            name = f"{path.name}: {change}"
            seen[name] += 1
            yield name + f" ({seen[name]})" * (seen[name] > 1), path.name, text


def _options(text):
    lines = text.splitlines(keepends=True)
    for number, line in enumerate(lines):
        if line.startswith("-"):
            yield f"without {line.split()[-1]}", "".join(lines[:number] + lines[number + 1 :])


def _scripts(text):
    tree = ast.parse(text)
    for number, node in enumerate(ast.walk(tree)):
        for new in _changed(node):
            mutant = copy.deepcopy(tree)
            Replace(list(ast.walk(mutant))[number], new).visit(mutant)
            yield f"{_first_line(node)} => {_first_line(new)}", ast.unparse(mutant)


def _changed(node):
    match node:
        case ast.Compare(ops=[operator]):
            yield copy.replace(node, ops=[SWAPS[type(operator)]()])
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator) if type(operator) in SWAPS:
            yield copy.replace(node, op=SWAPS[type(operator)]())
        case ast.AugAssign():
            yield ast.copy_location(ast.Assign([node.target], node.value), node)
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=int(number)):
            yield ast.Constant(not number if isinstance(number, bool) else number + 1)
        case ast.If() | ast.IfExp():
            yield from (copy.replace(node, test=ast.Constant(value)) for value in (True, False))
        case ast.Call(func=ast.Attribute(attr="lower" | "upper" | "strip" | "rstrip" | "replace")):
            yield node.func.value
        case ast.Call(func=ast.Name(id="int" | "float" | "set" | "sorted"), args=[argument]):
            yield argument
        case ast.Expr(value=ast.Call()) | ast.Continue() | ast.Break():
            yield ast.Pass()


def _first_line(node):
    return ast.unparse(node).partition("\n")[0]


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)
