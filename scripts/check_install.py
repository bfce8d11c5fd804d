"""Installs Dasapada from a git URL, and from its packages, and runs each copy.

Usage: check_install.py TARGET_DIR

The builds share TARGET_DIR, so that the dependencies in it are not compiled again.
"""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from check_records import expect

ROOT = Path(__file__).resolve().parent.parent


def cargo(*arguments: str | Path) -> None:
    subprocess.run(["cargo", *arguments, "--quiet"], check=True, cwd=ROOT)


def unoptimised() -> list[str]:
    """Flags under which our crates build quickly, and apart from those of the working tree.

    Cargo takes a git checkout never to change, and would otherwise reuse those.
    """
    inner = {manifest.parent.name for manifest in ROOT.glob("crates/*/Cargo.toml")} - {"python"}
    names = ["dasapada", *(f"dasapada-{crate}" for crate in sorted(inner))]
    return [f"--config=profile.release.package.{name}.opt-level=0" for name in names]


def from_git(place: Path, target: Path) -> None:
    """The repository is a new one, so that it has the working tree, whatever state that is in."""
    copy = place / "repository"
    ignored = shutil.ignore_patterns(
        ".*", "target", target.name, "runs", "node_modules", "corpus", "__pycache__"
    )
    shutil.copytree(ROOT, copy, symlinks=True, ignore=ignored)
    author = ["-c", "user.name=check", "-c", "user.email=check@example.invalid"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        subprocess.run(["git", *arguments], check=True, cwd=copy, capture_output=True)
    source = ["--git", copy.as_uri(), "dasapada", *unoptimised()]
    cargo("install", "--locked", *source, "--root", place, "--target-dir", target)


def from_packages(place: Path, target: Path) -> None:
    """No registry has the inner packages, so each is patched in from its own archive."""
    built = place / "built"
    members = ["--workspace", "--exclude", "dasapada-fuzz", "--exclude", "dasapada-python"]
    cargo("package", *members, "--locked", "--no-verify", "--allow-dirty", "--target-dir", built)
    patches = unoptimised()
    for archive in (built / "package").glob("*.crate"):
        with tarfile.open(archive) as tar:
            tar.extractall(place / "sources", filter="data")
        name, folder = archive.stem.rsplit("-", 1)[0], place / "sources" / archive.stem
        expect(f"{name}: licences", len(list(folder.glob("LICENSE-*"))), 2)
        if name == "dasapada":
            main = folder
        else:
            patches += ["--config", f"patch.crates-io.{name}.path={json.dumps(str(folder))}"]
    cargo("install", "--locked", "--path", main, *patches, "--root", place, "--target-dir", target)


def check(place: Path) -> None:
    def output(*arguments: str) -> str:
        command = [str(place / "bin" / "dasapada"), *arguments]
        return subprocess.run(command, check=True, cwd=place, capture_output=True, text=True).stdout

    listed = json.loads(output("games", "--json"))
    ids = sorted(game["id"] for game in listed if not game["fairy_stockfish"])
    expect("the games", ids, sorted(file.stem for file in (ROOT / "configs/games").iterdir()))
    (place / "variants.ini").write_text("[mine:gardner]\n", encoding="utf-8")
    light = "search.sims = 4\nmeasure = { sims = [4], solver = 0 }\nselfplay.ply_cap = 40"
    (place / "light.toml").write_text(light, encoding="utf-8")
    for game, name in (("dervish", "dervish"), ("variants.ini:mine", "mine")):
        output("run", game, "--games", "2", "--measured", "2", "--config", "light.toml")
        report = json.loads((place / "runs" / name / "report.json").read_text(encoding="utf-8"))
        expect("the report", (report["game"], report["training"]["games"]), (name, 2))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for install in (from_git, from_packages):
        with tempfile.TemporaryDirectory() as folder:
            install(Path(folder), Path(sys.argv[1]).resolve())
            check(Path(folder))
        print(f"installed {install.__name__.replace('_', ' ')}, it runs the main job")
    # Those builds left their slow program in the place of the usual one.
    cargo("build", "--release", "--locked", "--target-dir", sys.argv[1])


if __name__ == "__main__":
    main()
