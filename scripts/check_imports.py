"""Checks that imports run one way inside each crate, and that front ends use the library alone.

A crate's top-level files and folders are its modules. A name that `lib.rs` or `mod.rs` exports
counts for the module that it comes from. Cargo itself refuses cycles between crates.
"""

import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FRONT_ENDS = [ROOT / "crates/dasapada/src" / name for name in ("cli", "studio")]


def code(path: Path) -> str:
    """A file's text without its comments and its tests."""
    return re.sub(r"//.*", "", path.read_text().split("#[cfg(test)]\nmod tests {")[0])


def first_names(text: str, prefix: str) -> set[str]:
    """The first name of each path that follows `prefix::`, also inside braces."""
    names = set(re.findall(rf"(?<![\w$]){prefix}::(\w+)", text))
    for group in re.findall(rf"(?<![\w$]){prefix}::\{{(.*?)\}};", text, re.DOTALL):
        items = re.sub(r"\{.*?\}", "", group, flags=re.DOTALL).split(",")
        names.update(match[0] for item in items if (match := re.search(r"\w+", item)))
    return names


def imports(root: Path) -> dict[str, set[str]]:
    """For each module beside the crate's root file, the others that it uses."""
    text = code(root)
    modules = set(re.findall(r"\bmod (\w+);", text))
    home = {module: module for module in modules}
    for module, names in re.findall(r"\buse (\w+)::(.*?);", text, re.DOTALL):
        if module in modules:
            home.update((name, module) for name in set(re.findall(r"\w+", names)) - modules)
    graph = {}
    for module in modules:
        files = [*root.parent.glob(f"{module}.rs"), *root.parent.glob(f"{module}/**/*.rs")]
        top = "crate" if root.name == "lib.rs" else f"(?:super|crate::{root.parent.name})"
        used = {name for file in files for name in first_names(code(file), top)}
        graph[module] = {home[name] for name in used if name in home} - {module}
    return graph


def main() -> None:
    faults = []
    for root in [
        *sorted(ROOT.glob("crates/*/src/lib.rs")),
        *(folder / "mod.rs" for folder in FRONT_ENDS),
    ]:
        try:
            TopologicalSorter(imports(root)).prepare()
        except CycleError as error:
            faults.append(f"{root.parent.relative_to(ROOT)}: {' <- '.join(error.args[1])}")
    for folder in FRONT_ENDS:
        for file in sorted(folder.rglob("*.rs")):
            inner = re.findall(rf"\b(dasapada_\w+|crate::(?!{folder.name})\w+)", code(file))
            faults += [f"{file.relative_to(ROOT)} uses {name}" for name in sorted(set(inner))]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
