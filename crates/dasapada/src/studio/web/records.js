// Games in and out, as PGN, PDN or FEN.
import { call } from "./api.js";
import { ask, download, h, labelled, pasteBox } from "./dom.js";

/** `take` gets a game that is known to be legal. @type {(game: Game, source: Source, take: (line: Line) => unknown) => void} */
export function importGame(game, source, take) {
  const [content, box] = pasteBox(`${game.notation}, or a FEN`, "1. …");
  const number = h("input", { type: "number", min: "1", value: "1", required: true });
  ask("Import a game", [content, labelled("Which of its games", number)], "Import", async () => {
    const text = box.value.trim();
    const isFen = !text.includes("\n") && /^([^\s[]+\/[^\s/]+\/|[WB?]:)/.test(text);
    const line = isFen
      ? { start: text, moves: [] }
      : await call("read-record", { source, text, number: number.valueAsNumber });
    await call("line", { ...line, source });
    await take(line);
  });
}

/** @type {(game: Game, source: Source, line: Line, players: string[], fen?: string) => Promise<void>} */
export async function exportGame({ notation, id }, source, line, players, fen) {
  const value = await call("record", { ...line, source, players });
  const content = [
    labelled(notation, h("textarea", { readOnly: true, rows: 10, value })),
    labelled("FEN", h("input", { readOnly: true, value: fen })),
  ];
  ask("Export this game", content, "Download", () => download(`${id}.${notation.toLowerCase()}`, value));
}
