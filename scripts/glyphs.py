"""Prints `crates/report/src/html/glyphs.txt`, from the outlines of Noto Sans Symbols 2.

Usage: glyphs.py FONT. It needs fonttools, and for a WOFF2 file brotli.
"""

import sys

from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen, replayRecording
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

# Each shape's light and dark characters, and the length of its longer side. A square's is 200.
SHAPES = {
    "king": ("♔♚", 170),
    "queen": ("♕♛", 166),
    "rook": ("♖♜", 146),
    "bishop": ("♗♝", 162),
    "knight": ("♘♞", 156),
    "pawn": ("♙♟", 138),
    "man": ("⛀⛂", 164),
    "dama": ("⛁⛃", 164),
    "equihopper": ("🩈🩉", 150),
    "knight-queen": ("🩎🩑", 180),
    "knight-rook": ("🩏🩒", 174),
    "knight-bishop": ("🩐🩓", 174),
}
Contour = list[tuple[str, tuple[object, ...]]]


def area(contour: Contour) -> float:
    pen = AreaPen()
    replayRecording(contour, pen)
    return float(pen.value)


def paths(font: TTFont, character: str, size: int) -> list[str]:
    """The silhouette and the lines, as SVG paths around the origin."""
    glyphs = font.getGlyphSet()
    recording, bounds = DecomposingRecordingPen(glyphs), BoundsPen(glyphs)
    glyphs[font.getBestCmap()[ord(character)]].draw(recording)
    recording.replay(bounds)
    left, bottom, right, top = bounds.bounds
    scale = size / max(right - left, top - bottom)
    placing = (scale, 0, 0, -scale, -scale * (left + right) / 2, scale * (top + bottom) / 2)
    contours: list[Contour] = [[]]
    for step in recording.value:
        contours[-1].append(step)
        if step[0] == "closePath":
            contours.append([])
    turn = max(map(area, contours), key=abs)
    texts = []
    for wanted in ([it for it in contours if area(it) * turn > 0], contours):
        pen = SVGPathPen(None, ntos=lambda number: f"{round(number, 1):g}")
        replayRecording([step for it in wanted for step in it], TransformPen(pen, placing))
        texts.append(pen.getCommands())
    return texts


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    font = TTFont(sys.argv[1])
    for name, (characters, size) in SHAPES.items():
        for shade, character in zip(("light", "dark"), characters, strict=True):
            print(f"{name}-{shade}", *paths(font, character, size), sep="\t")


if __name__ == "__main__":
    main()
