"""The cards. Their halves are fixed: never move one, and never tune a prompt or a tool on a held-out card."""

from benchmarks.tasks.families import (
    built,
    delegation,
    edits,
    expenses,
    exports,
    names,
    one_step,
    pages,
    releases,
    removals,
)

_MODULES = (one_step, edits, names, exports, built, delegation, removals, expenses, releases, pages)
FAMILIES = {module.FAMILY.name: module.FAMILY for module in _MODULES}
