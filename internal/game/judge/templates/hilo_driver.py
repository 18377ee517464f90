"""Calls a Python solution. The arguments are its folder, its function, and the values of n."""

import __future__
import ast
import importlib
import re
import sys
import types
from typing import Any, Callable, Dict, List

FILE = "hilo_solution.py"

# LeetCode imports these modules, and also every name in them.
SUPPLIED = (
    "typing string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json builtins"
).split()

# These are signs of Python 2. The last is the class of LeetCode's stub for it.
PYTHON_2 = r"\bxrange\(|\bmaxint\b|^class Solution\(object\)"
PYTHON_3 = r"import division|\)\s*->"

# The imports that have failed, by the name that each would have bound.
missing: Dict[str, ImportError] = {}


def supply(names: Dict[str, Any]) -> None:
    setattr(sys, "maxint", sys.maxsize)
    for module in SUPPLIED:
        exec(f"from {module} import *", names)
    for module in SUPPLIED:
        names[module] = importlib.import_module(module)
    names["xrange"] = range
    names["hilo_divide"] = divide


def divide(a: Any, b: Any) -> Any:
    """Divides as Python 2 does."""
    return a // b if isinstance(a, int) and isinstance(b, int) else a / b


class Python2Division(ast.NodeTransformer):
    """Turns each a / b into a call of divide."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        call = ast.Call(ast.Name("hilo_divide", ast.Load()), [node.left, node.right], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def parse() -> List[ast.stmt]:
    with open(FILE, encoding="utf-8") as file:
        text = file.read()
    tree = ast.parse(text, FILE)
    if re.search(PYTHON_2, text, re.MULTILINE) and not re.search(PYTHON_3, text):
        Python2Division().visit(tree)
    return tree.body


def is_demo(statement: ast.stmt, function: str) -> bool:
    """Reports whether a statement calls the function while the file is loaded."""
    if isinstance(statement, (ast.ClassDef, ast.FunctionDef)):
        return False
    callees = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return any(getattr(f, "attr", getattr(f, "id", "")) == function for f in callees)


def load(names: Dict[str, Any], path: List[str]) -> Any:
    """Runs the statements one by one, so that a demo cannot spoil the rest.

    It returns the last function or outermost class that has the path.
    """
    found = None
    lazy_annotations = __future__.annotations.compiler_flag
    for statement in parse():
        if is_demo(statement, path[-1]):
            continue
        try:
            exec(compile(ast.Module([statement], []), FILE, "exec", lazy_annotations), names)
        except (Exception, SystemExit) as error:
            imports = isinstance(statement, (ast.Import, ast.ImportFrom))
            if imports and isinstance(error, ImportError):
                for alias in getattr(statement, "names"):
                    missing[alias.asname or alias.name.split(".")[0]] = error
            # What fails after the definition is the rest of a demo, and so is a call for input.
            elif found is None and not isinstance(error, EOFError):
                raise
        if path[0] in names and all(hasattr(names[path[0]], name) for name in path[1:2]):
            found = names[path[0]]
    return found


def serve(folder: str, function: str, *values: str) -> None:
    sys.setrecursionlimit(5000)
    # Prints are buffered, whatever PYTHONUNBUFFERED says, and no character makes them fail.
    answers = sys.stdout = open(1, "w", 1 << 16, encoding="utf-8", errors="replace")
    module = sys.modules["hilo_solution"] = types.ModuleType("hilo_solution")
    supply(vars(module))
    sys.path.append(folder)
    path = function.split(".")
    outermost = load(vars(module), path)
    for n in values:
        target: Callable[..., Any] = outermost
        for name in path[1:]:
            target = getattr(target(), name)
        print(f"<hilo-answer>{target(int(n))}</hilo-answer>", file=answers, flush=True)


try:
    serve(*sys.argv[1:])
except NameError as unknown:
    # A failed import matters only once the solution needs it.
    raise missing.get(str(unknown).partition("'")[2].partition("'")[0], unknown) from None
