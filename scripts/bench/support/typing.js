// Where and how the editors' benchmarks type. A letter goes into a name and comes out again, so that every other check
// has a mistake to explain.

/** The milliseconds after each key of one burst. People type unevenly, so some keys meet the rest of a check. */
export const GAPS = [120, 160, 200, 300, 140, 180, 400, 160, 220, 200];

function placeAfter(text, pattern) {
  const lines = text.split("\n");
  const line = lines.findLastIndex((each) => pattern.test(each));
  return { line, character: pattern.exec(lines[line])[0].length };
}

/** A keystroke inside a rule is checked with that rule alone, and any other with its whole file. */
export const placeInRule = (text) => placeAfter(text, /^ +\w+\.(?=\w+ [-+]?= )/);
export const placeInField = (text) => placeAfter(text, /^ +\w+ means /);

/** Sends one keystroke to a language server, and waits for the diagnostics that answer it. */
export async function typeInto(server, name, start, key) {
  const adds = key % 2 === 0;
  const end = { ...start, character: start.character + (adds ? 0 : 1) };
  const diagnostics = await server.change(name, adds ? "q" : "", { start, end });
  if (diagnostics.some(({ severity }) => severity === 1) !== adds)
    throw new Error(`A keystroke in ${name} went unnoticed.`);
}
