"""Runs a Python program, whose folder is the argument. Without that, it only compiles it."""

import sys

FILE = "hilo_solution.py"


def main() -> None:
    # As text, the copy is in UTF-8 whatever encoding a comment declares.
    with open(FILE, encoding="utf-8") as file:
        text = file.read()
    try:
        code = compile(text, FILE, "exec")
    except SyntaxError as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    if len(sys.argv) > 1:
        sys.path.append(sys.argv.pop())
        exec(code, globals())


main()
