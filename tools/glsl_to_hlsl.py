"""Rewrites Thaw's pure GLSL as HLSL for Unity, and keeps its names, comments and layout.

Usage: glsl_to_hlsl.py SHADERS OUT

The build runs this, and embeds the result. Each file of SHADERS/unity/ goes to OUT/Nodes/, and all
that they include to OUT/Shaders/. A route through SPIR-V would lose the comments and fold away the
named constants, which are what make the shaders readable.

The two languages differ mostly in their words. Only these need the shape of an expression:

    matrix * x       mul(x, matrix). A GLSL column is an HLSL row, so indexing and constructors stay.
    vector == x      all(vector == x)
    vec3(scalar)     (float3)scalar
    Struct(a, b)     makeStruct(a, b), which is written after the struct
"""

from __future__ import annotations

import posixpath
import re
import sys
from dataclasses import dataclass
from pathlib import Path

NODES = "unity/"
PRELUDE = "Shaders/textures.hlsl"  # It comes from assets/unity/.
GENERATED = "params/"  # The exporter writes these files, with the user's values.

SCALAR, VECTOR, MATRIX, UNKNOWN = "scalar", "vector", "matrix", "unknown"

# Each GLSL type's name in HLSL, and its shape.
TYPES = {name: (name, SCALAR) for name in ("void", "bool", "int", "uint", "float")}
TYPES["sampler2D"] = ("UnityTexture2D", UNKNOWN)
for side in "234":
    TYPES[f"mat{side}"] = (f"float{side}x{side}", MATRIX)
    for prefix, element in (("", "float"), ("i", "int"), ("u", "uint"), ("b", "bool")):
        TYPES[f"{prefix}vec{side}"] = (element + side, VECTOR)

FUNCTIONS = {"mix": "lerp", "fract": "frac", "inversesqrt": "rsqrt", "dFdx": "ddx", "dFdy": "ddy"}
TEXTURE_FUNCTIONS = {
    "texture": "sampleTexture",
    "textureLod": "sampleLevel",
    "texelFetch": "loadTexel",
    "textureSize": "sizeInTexels",
}
COMPARISONS = {"lessThan": "<", "lessThanEqual": "<=", "greaterThan": ">", "greaterThanEqual": ">="}
SCALAR_FUNCTIONS = {"dot", "length", "distance", "determinant", "all", "any"}
# GLSL allows these as names, and HLSL does not. They get an underscore.
RESERVED = {"point", "line", "triangle", "linear", "pass", "vector", "matrix", "string", "compile"}
KEYWORDS = {"const", "in", "out", "inout", "if", "else", "for", "while", "do", "return", "break", "continue"}

# The binary operators, from the loosest to the tightest.
LEVELS = ["= += -= *= /= ^= |= &= >>= <<=", "? :", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"]
PRECEDENCE = {operator: level for level, operators in enumerate(LEVELS) for operator in operators.split()}
del PRECEDENCE[":"]
UNARY = {"-", "+", "!", "~", "++", "--"}

INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[fu]?(?!\w)"
TOKEN = re.compile(
    rf"((?:\s+|//.*|#.*)*)({NUMBER}|\w+|<<=?|>>=?|\+\+|--|&&|\|\||[-+*/<>=!^|&]=|\S|\Z)"
)


@dataclass
class Code:
    """A token or an expression, after the spaces, comments and directives that lead up to it."""

    lead: str
    text: str
    shape: str = UNKNOWN  # Or a struct's name. An array's shape ends in [].

    def __str__(self) -> str:
        return self.lead + self.text


def widest(*operands: Code) -> str:
    shapes = {operand.shape for operand in operands}
    return next((shape for shape in (MATRIX, VECTOR, UNKNOWN) if shape in shapes), SCALAR)


def safe_name(name: str) -> str:
    return name + "_" if name in RESERVED else name


class Translator:
    """Translates files in the order of their includes, and remembers what they declare."""

    def __init__(self, all_sources: str) -> None:
        self.all_sources = all_sources
        self.structs: dict[str, dict[str, str]] = {}
        self.functions: dict[str, str] = {}
        self.variables: dict[str, str] = {}  # The latest declaration of a name stands.
        self.tokens: list[Code] = []
        self.depth = 0

    def translate(self, glsl: str) -> str:
        glsl = re.sub(r"^float saturate\(.*\n", "", glsl, flags=re.MULTILINE)  # HLSL has its own.
        self.tokens = [Code(*match.groups()) for match in TOKEN.finditer(glsl)][::-1]
        parts = []
        while self.peek():
            parts.append(self.fragment())
        # The types' names have other lengths now, so comments that were aligned no longer would be.
        return re.sub(r"(?<=\S) {3,}//", "  //", "".join(parts) + self.take().lead)

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[-1 - ahead].text if ahead < len(self.tokens) else ""

    def take(self) -> Code:
        return self.tokens.pop()

    def fragment(self) -> str:
        """The next struct, declaration, keyword, punctuation mark or expression."""
        word = self.peek()
        if word == "struct":
            return self.struct()
        if (word in TYPES or word[0].isupper()) and self.peek(1).isidentifier():
            return self.declaration(self.variables)
        if word == "const" and self.depth == 0:
            return self.take().lead + "static const"
        if word == "for":
            self.depth += 1
            return f"{self.take()}{self.take()}"
        if word in KEYWORDS or word in "{});,=":
            self.depth += (word == "{") - (word in "})")
            # A condition is taken with its keyword, or the statement after it would seem to go on from it.
            return f"{self.take()}{self.primary() if word in ('if', 'while') else ''}"
        return str(self.expression())

    def declaration(self, scope: dict[str, str]) -> str:
        kind, name = self.take(), self.take()
        hlsl, shape = TYPES.get(kind.text, (kind.text, kind.text))
        text = kind.lead + hlsl + name.lead + safe_name(name.text)
        if self.peek() == "(":
            self.functions[name.text] = shape
            self.depth += 1
            return f"{text}{self.take()}"
        if self.peek() == "[":
            shape += "[]"
            text += f"{self.take()}{self.expression()}{self.take()}"
        scope[name.text] = shape
        return text

    def struct(self) -> str:
        keyword, name = self.take(), self.take()
        members = self.structs[name.text] = {}
        text = f"{keyword}{name}{self.take()}"
        parameters = []
        while self.peek() != "}":
            member = self.declaration(members)
            parameters.append(member.splitlines()[-1].strip())
            text += f"{member}{self.take()}"
        text += f"{self.take()}{self.take()}"
        if re.search(rf"\b{name.text}\(", self.all_sources):
            text += (
                f"\n{name.text} make{name.text}({', '.join(parameters)}) {{\n"
                f"  {name.text} made = {{{', '.join(map(safe_name, members))}}};\n  return made;\n}}"
            )
        return text

    def expression(self, loosest: int = 0) -> Code:
        left = self.unary()
        while PRECEDENCE.get(self.peek(), -1) >= loosest:
            operator = self.take()
            if operator.text == "?":
                chosen, colon, other = self.expression(), self.take(), self.expression(PRECEDENCE["?"])
                left = Code(left.lead, f"{left.text}{operator}{chosen}{colon}{other}", widest(chosen, other))
            else:
                left = self.binary(left, operator, self.expression(PRECEDENCE[operator.text] + 1))
        return left

    @staticmethod
    def binary(left: Code, operator: Code, right: Code) -> Code:
        shapes = {left.shape, right.shape}
        text = f"{left.text}{operator}{right}"
        if operator.text == "*" and MATRIX in shapes and SCALAR not in shapes:
            return Code(left.lead, f"mul({right.text}, {left.text})", MATRIX if shapes == {MATRIX} else VECTOR)
        if operator.text in ("==", "!=") and VECTOR in shapes:
            return Code(left.lead, f"{'all' if operator.text == '==' else 'any'}({text})", SCALAR)
        return Code(left.lead, text, widest(left, right))

    def unary(self) -> Code:
        if self.peek() in UNARY:
            operator, operand = self.take(), self.unary()
            return Code(operator.lead, f"{operator.text}{operand}", operand.shape)
        code = self.primary()
        while self.peek() in (".", "[", "++", "--"):
            operator = self.take()
            code.text += str(operator)
            if operator.text == ".":
                member = self.take().text
                code.text += safe_name(member)
                if code.shape == VECTOR:
                    code.shape = SCALAR if len(member) == 1 else VECTOR
                else:
                    code.shape = self.structs.get(code.shape, {}).get(member, UNKNOWN)
            elif operator.text == "[":
                code.text += f"{self.expression()}{self.take()}"
                code.shape = {MATRIX: VECTOR, VECTOR: SCALAR}.get(code.shape, code.shape.removesuffix("[]"))
        return code

    def primary(self) -> Code:
        token = self.take()
        if token.text == "(":
            inner = self.expression()
            return Code(token.lead, f"({inner}{self.take()}", inner.shape)
        if re.fullmatch(NUMBER, token.text):
            return Code(token.lead, token.text, SCALAR)
        if self.peek() != "(":
            return Code(token.lead, safe_name(token.text), self.variables.get(token.text, UNKNOWN))
        arguments = []
        while self.take().text != ")":
            if self.peek() != ")":
                arguments.append(self.expression())
        return Code(token.lead, *self.call(token.text, arguments))

    def call(self, name: str, arguments: list[Code]) -> tuple[str, str]:
        """The text and the shape of a call or a constructor."""
        listed = ",".join(map(str, arguments))
        if name in self.structs:
            return (f"make{name}({listed})" if self.depth > 0 else f"{{{listed}}}"), name
        if name in TYPES:
            hlsl, shape = TYPES[name]
            if shape != SCALAR and len(arguments) == 1 and arguments[0].shape in (SCALAR, UNKNOWN):
                return self.splat(hlsl, shape, arguments[0].text), shape
            return f"{hlsl}({listed})", shape
        if name in COMPARISONS:
            return f"({arguments[0]} {COMPARISONS[name]}{arguments[1]})", VECTOR
        if name in TEXTURE_FUNCTIONS:
            return f"{TEXTURE_FUNCTIONS[name]}({listed})", VECTOR
        hlsl = "atan2" if name == "atan" and len(arguments) == 2 else FUNCTIONS.get(name, name)
        shape = SCALAR if name in SCALAR_FUNCTIONS else self.functions.get(name, widest(*arguments))
        return f"{hlsl}({listed})", shape

    def splat(self, hlsl: str, shape: str, scalar: str) -> str:
        """A vector that is all one scalar, or a matrix with it on the diagonal."""
        side = range(int(hlsl[-1]))
        if shape == MATRIX:
            return f"{hlsl}({', '.join(scalar if row == column else '0.0' for row in side for column in side)})"
        if re.fullmatch(NUMBER, scalar):
            return f"{hlsl}({', '.join(scalar for _ in side)})"
        cast = f"({hlsl}){scalar}" if re.fullmatch(r"[\w.]+", scalar) else f"({hlsl})({scalar})"
        return f"({cast})" if self.peek() in (".", "[") else cast


def place_of(path: str) -> str:
    """Where a file under shaders/ lies in the package."""
    folder = "Nodes/" if path.startswith(NODES) else "Shaders/"
    return folder + path.removeprefix(NODES).removesuffix(".glsl") + ".hlsl"


def read_with_includes(shaders: Path, path: str, sources: dict[str, str]) -> None:
    """Adds the file to `sources`, after all that it includes."""
    if path in sources or path.startswith(GENERATED):
        return
    text = (shaders / path).read_text(encoding="utf-8")
    for included in INCLUDE.findall(text):
        read_with_includes(shaders, included, sources)
    sources[path] = text


def as_include_file(path: str, hlsl: str) -> str:
    """With a guard, and with includes relative to the file, so that the package works wherever it lies."""
    place = place_of(path)

    def include(other: str) -> str:
        return f'#include "{posixpath.relpath(other, posixpath.dirname(place))}"'

    hlsl = INCLUDE.sub(lambda match: include(place_of(match[1])), hlsl)
    guard = "THAW_" + re.sub(r"\W", "_", place).upper()
    prelude = include(PRELUDE) + "\n" if "UnityTexture2D" in hlsl else ""
    return f"// Generated from Thaw's shaders/{path}.\n#ifndef {guard}\n#define {guard}\n{prelude}\n{hlsl}\n#endif\n"


def main(shaders: Path, out: Path) -> None:
    sources: dict[str, str] = {}
    for node in sorted((shaders / NODES).glob("*.glsl")):
        read_with_includes(shaders, NODES + node.name, sources)
    translator = Translator("".join(sources.values()))
    # A comment that names a translated file follows it.
    stems = "|".join(Path(path).stem for path in sources)
    for path, glsl in sources.items():
        hlsl = re.sub(rf'\b({stems})\.glsl(?!")', r"\1.hlsl", translator.translate(glsl))
        file = out / place_of(path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(as_include_file(path, hlsl).encode("utf-8"))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
