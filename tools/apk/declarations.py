"""Android's classes and signatures, read from the TypeScript declarations in @nativescript/types-android."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

_SCOPE = re.compile(r"(\t*)(?:declare|export) (?:abstract )?(module|class) (\w+)(?:<.*?>)?(?: extends ([\w.]+))?(.*)")
_MEMBER = re.compile(r"\t+public (static )?(?:abstract |readonly )*(\w+)(?:<.*?>)?(?:\((.*)\))?(?:: (.*))?;")


@dataclass(frozen=True)
class Member:
    is_static: bool
    parameters: list[str] | None  # None for a field
    result: str
    since: int


@dataclass
class JavaClass:
    parents: list[str] = field(default_factory=list)
    members: dict[str, list[Member]] = field(default_factory=lambda: defaultdict(list))


class Declarations:
    def __init__(self, path: Path) -> None:
        self.classes: dict[str, JavaClass] = {}
        scope: list[str] = []
        current, since = JavaClass(), 0
        for line in path.read_text("utf-8").replace(" | null", "").splitlines():
            if opened := _SCOPE.match(line):
                scope[len(opened[1]) :] = [opened[3]]
                if opened[2] == "class":
                    current = self.classes.setdefault(".".join(scope), JavaClass())
                    current.parents += re.findall(r"[a-z]+\.[\w.]+", re.sub("<.*?>", "", f"{opened[4]} {opened[5]}"))
                since = 0
            elif member := _MEMBER.fullmatch(line):
                parameters = None if member[3] is None else re.findall(r"\w+: ([^,]+)", member[3])
                current.members[member[2]].append(Member(bool(member[1]), parameters, member[4] or "void", since))
                since = 0
            elif added := re.search(r"@since (\d+)", line):
                since = int(added[1])

    def lineage(self, name: str) -> Iterator[str]:
        yield name
        for parent in self.classes[name].parents if name in self.classes else ():
            yield from self.lineage(parent)

    def members(self, name: str, member: str) -> list[Member]:
        return [m for owner in self.lineage(name) if owner in self.classes for m in self.classes[owner].members[member]]
