"""Reads Hermes Agent's skills and memories."""

import re
from pathlib import Path

from board import text
from hermes_desktop.transfer.readers.hermes.source import Source, mapping, sequence, some, string
from skills import memory
from skills.library import document, folders


def read(source: Source) -> None:
    _skills(source)
    for file in (memory.GENERAL, memory.USER):
        with source.part(f"memories/{file}"):
            written = re.split(r"(?m)^[^\S\n]*+§[^\S\n]*+$", source.text(f"memories/{file}"))
            entries = list(dict.fromkeys(memory.checked(part) for part in written if part.strip()))
            if source.is_main and entries:
                source.records.memories[file] = entries
            elif own := [entry for entry in entries if entry not in source.records.memories.get(file, [])]:
                why = "all profiles share one memory here; put them in the profile's instructions"
                source.leave(f"the memories of its own in {file} ({len(own)})", why)


def _skills(source: Source) -> None:
    """Profiles share one library here, so the first skill of a name is the one that is taken."""
    root, skills = source.folder / "skills", source.records.skills
    off = set(map(string, sequence(mapping(source.config.get("skills")).get("disabled"))))
    taken = {folder.rpartition("/")[2].casefold(): folder for folder in skills}
    found = [skill.folder for skill in folders.scan(root)]
    for folder in found:
        with source.part(f"The skill {folder}"):
            files = folders.read(root, folder)
            name = document.read(files[folders.MAIN]).name
            if off & {name, Path(folder).name}:
                source.leave(f"The skill {folder}", "it is turned off in Hermes Agent")
            elif other := taken.get(name.casefold()) or taken.get(Path(folder).name.casefold()):
                if skills[other] != files:
                    source.leave(f"The skill {folder}", "another skill of that name is imported")
            else:
                skills[folders.checked_path(folder)] = files
                taken[name.casefold()] = taken[Path(folder).name.casefold()] = folder
                if skipped := folders.left_out(root, folder):
                    source.leave(f"{some(skipped)} in the skill {folder}", "not plain files inside it")
    if archived := [path.name for path in source.children("skills/.archive")]:
        source.leave(f"The skills {some(archived, 100)}", "they are archived in Hermes Agent")
    categories = sorted({folder.rpartition("/")[0] for folder in found} - {""})
    if described := [path for path in categories if (root / path / "DESCRIPTION.md").exists()]:
        source.leave(f"The descriptions of the skill categories {some(described)}", "no counterpart here")
    with source.part("skills/.usage.json"):
        if usage := mapping(text.load_json(source.text("skills/.usage.json") or "{}", "skills/.usage.json")):
            pinned = [name for name, facts in usage.items() if mapping(facts).get("pinned")]
            pins = f", and the pins of {some(pinned)}" if pinned else ""
            source.leave(f"The counts of skills' use{pins}", "the curator starts afresh here")
