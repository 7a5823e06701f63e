"""Finding the SKILL.md in what a model wrote."""

import re

from skills.library import frontmatter


def has_frontmatter(text: str) -> bool:
    """A body alone may begin with a rule, but not with a field after it."""
    if not (opening := frontmatter.OPENING.match(text)):
        return False
    head = frontmatter.CLOSING.split(text[opening.end() :], maxsplit=1)[0]
    known = re.search(rf"(?m)^ *+({'|'.join(frontmatter.STANDARD)}):", head)
    return bool(known or re.match(r"\s*+([\w\"'-]++ ?:|\{|\Z)", head))


def unwrapped(text: str) -> str:
    """Without the code fence that a model puts around the file or its frontmatter, nor its words around that."""
    found = re.match(r"\s*+(?:[^\n#`~-][^\n]*:\n+)?(`{3,}+|~{3,}+)(markdown|md|ya?ml|text|) *\n", text)
    if not found:
        return text
    fence, inside = found[1], text[found.end() :]
    if inside.startswith(("name: ", "description: ")) and re.search(r"(?m)^description: ", inside.split(fence)[0]):
        fields, _, rest = inside.partition(f"\n{fence}\n")
        if rest and not frontmatter.CLOSING.search(fields):
            return f"---\n{fields}\n---\n{rest}"
    if not frontmatter.OPENING.match(inside) and (found[2] not in ("markdown", "md") or text[: found.start(1)].strip()):
        return text
    ends = list(re.finditer(rf"(?m)^{fence} *$\n?", inside))
    if ends and frontmatter.OPENING.match(inside) and inside[: ends[0].start()].rstrip().endswith("\n---"):
        return inside[: ends[0].start()] + inside[ends[0].end() :]
    if not ends or len(re.findall(rf"(?m)^{fence}", inside)) % 2 == 0:
        return inside
    if not frontmatter.OPENING.match(inside) and inside[ends[-1].end() :].strip():
        return text
    return inside[: ends[-1].start()]


def fenced_off(text: str) -> str:
    """With the --- lines that a model forgot before or after its fields."""
    found = re.match(r"\s*+(---\n)?((?:name|description): .*\n(?:(?:[a-z_-]+:|[ \t]|- ).*\n)*+)", text)
    if not found:
        return text
    rest = text[found.end() :]
    closing = frontmatter.CLOSING.search(rest)
    if found[1] and closing and all(re.match(r"$|\s|[\w-]+:|- |# ", x) for x in rest[: closing.start()].split("\n")):
        return text
    closed = closing and not rest[: closing.start()].strip()
    if found[1] and closing and not re.match(r"\s*#", rest):
        return text
    return f"---\n{found[2]}" + ("" if closed else "---\n") + rest
