// An answer that is typed and tapped together.
import { expect, test } from "vitest";
import { as, hostingText } from "./support.ts";

const RULES = `game "Ring"
endings points
sample Ada
sample Bo
kind Aim: strike, pin, hold
hide move.again
question move "Your move?"
  words: text = ""
  again = no
  finisher = no
  aim: Aim = if finisher then pin else strike
  boost: 0..3
  require not finisher or aim is not strike else "A finisher needs a pin or a hold."
  phrases
    | words         | sets           |
    | "finisher"    | finisher = yes |
    | "hold"        | aim = hold     |
    | "plus {boost}" |                |
match
  let it_is = ask move of fighters[1]
  say "{it_is.words}: {it_is.finisher}, {it_is.aim}, {it_is.boost}"
  draw by points
`;

function composing(text, picked = {}) {
  const { hosted } = hostingText(RULES, "Ada, Bo");
  const composed = hosted.compose(as("Ada"), { seat: "Ada", text, picked });
  const values = Object.fromEntries(composed.fields.map(({ name, value }) => [name, value]));
  const said = () => {
    hosted.submit(as("Ada"), undefined, composed.command);
    return hosted.logged.events.find(({ type }) => type === "say").text;
  };
  return { ...composed, values, said };
}

test("the fields show how the line is read", () => {
  const { values, said } = composing("Lock (hold) plus 2");
  expect(values).toMatchObject({ finisher: false, aim: "hold", boost: 2 });
  expect(said()).toBe("Lock (hold) plus 2: no, hold, 2");
});

test("a tap overrides the line, and a default follows it", () => {
  const { values, said } = composing("Slam plus 2", { finisher: true, boost: 1 });
  expect(values).toMatchObject({ finisher: true, aim: "pin", boost: 1 });
  expect(said()).toBe("Slam plus 2: yes, pin, 1");
});

test("a choice that cannot go with the rest says why", () => {
  const aim = composing("Slam (finisher) plus 0").fields.find(({ name }) => name === "aim");
  expect(aim.refusals).toEqual(["A finisher needs a pin or a hold.", null, null]);
});

test("there is nothing to send while a field is missing", () => {
  const { command, result } = composing("", { finisher: true });
  expect([command, result.code]).toEqual([undefined, "incomplete"]);
});

test("nobody can try another seat's answer", () => {
  const { hosted } = hostingText(RULES, "Ada, Bo");
  expect(() => hosted.compose(as("Bo"), { seat: "Ada", text: "", picked: {} })).toThrow(
    "You do not play Ada",
  );
});

test.each([
  ["Lock (hold) plus 2", {}, "hold, boost 2"],
  ["Slam plus 2", { finisher: true }, "finisher, pin, boost 2"],
])("%s is worded beforehand as the transcript then tells it", (text, picked, reading) => {
  const { hosted } = hostingText(RULES, "Ada, Bo");
  const { command, wording } = hosted.compose(as("Ada"), { seat: "Ada", text, picked });
  expect(wording).toEqual({ text, reading });
  hosted.submit(as("Ada"), undefined, command);
  expect(hosted.logged.events.find(({ type }) => type === "answer")).toMatchObject(wording);
});

test("a line that would be refused has no wording", () => {
  expect(composing("Slam plus 9").wording).toBeUndefined();
});
