"""Calls a Python solution. The arguments are its folder, its function, and the values of n."""

import __future__
import ast
import importlib
import os
import sys
import types
from typing import Any, Dict

FILE = "hilo_solution.py"

# LeetCode imports these modules, and also every name in them.
SUPPLIED = (
    "typing string re copy math random itertools functools operator "
    "heapq bisect collections builtins"
).split()


def supply(names: Dict[str, Any]) -> None:
    for module in SUPPLIED:
        exec(f"from {module} import *", names)
    for module in SUPPLIED + ["sys"]:
        names[module] = importlib.import_module(module)
    # Older solutions use these two from Python 2.
    names["xrange"] = range
    setattr(sys, "maxint", sys.maxsize)


def is_demo(statement: ast.stmt, function: str) -> bool:
    """Reports whether a statement calls the function while the file is loaded."""
    if isinstance(statement, (ast.ClassDef, ast.FunctionDef)):
        return False
    callees = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return any(getattr(f, "attr", getattr(f, "id", "")) == function for f in callees)


def load(names: Dict[str, Any], outermost: str, function: str) -> None:
    """Runs the file's statements one by one, so that a demo cannot spoil the rest."""
    with open(FILE, encoding="utf-8") as file:
        statements = ast.parse(file.read(), FILE).body
    lazy_annotations = __future__.annotations.compiler_flag
    for statement in statements:
        if is_demo(statement, function):
            continue
        try:
            exec(compile(ast.Module([statement], []), FILE, "exec", lazy_annotations), names)
        except (Exception, SystemExit) as error:
            # What fails after the definition is the rest of a demo, and so is a call for input.
            if outermost not in names and not isinstance(error, EOFError):
                raise


def main() -> None:
    folder, path, *values = sys.argv[1:]
    outermost, *inner = path.split(".")
    answers = sys.stdout
    sys.stdout = open(os.devnull, "w", encoding="utf-8")
    sys.setrecursionlimit(5000)

    module = sys.modules["hilo_solution"] = types.ModuleType("hilo_solution")
    supply(vars(module))
    sys.path.append(folder)
    load(vars(module), outermost, path.split(".")[-1])
    for n in values:
        target = getattr(module, outermost)
        for name in inner:
            target = getattr(target(), name)
        print(f"<hilo-answer>{target(int(n))}</hilo-answer>", file=answers, flush=True)


main()
