import { checkRules } from "@fight/lang";
import { runExamples } from "@fight/runtime";
import { expect, test } from "vitest";
import { rulesOf } from "../../packages/web/src/engine/rules.ts";
import { TunedGame } from "./tuning.ts";

const PIT = `game "Pit"

kind Move
  | move | damage | cost |
  | jab  |      1 |    0 |
  | hook |      2 |    1 |

kind Trick: feint
  price = 1

table bonus(level: number)
  | level     | points |
  | 3 or less | 0      |
  | else      | 2      |

variant brutal "Brutal"
  setting rests = 1
  replace row in Move
    | move | damage |
    | hook |      5 |
  extend kind Move
    | move | damage | cost |
    | kick |      7 |    3 |
  replace rows in bonus
    | level | points |
    | else  | 4      |
  table edge(attack: Move, tired: yes/no)
    |      | yes | no |
    | jab  |   1 |  2 |
    | else |   3 |  4 |
  define Trick trip: price 2
  define Trick shove

sample Ada
sample Bo
`;
const OPENING = 'game "Pit"\nextends "pit.fight"\n';

const pit = (houseRules = OPENING) =>
  new TunedGame("ours.fight", { "pit.fight": PIT, "ours.fight": houseRules });

/** Asks the engine itself, by way of an example for the plain game and one for the variant. */
function failures({ game, text }, plain, brutal) {
  const examples = `example "Plain"\n  expect ${plain}\nextend variant brutal\n  example "Brutal"\n    expect ${brutal}\n`;
  const files = { ...game.files, [game.entry]: `${text}\n${examples}` };
  return runExamples(checkRules(rulesOf({ ...game, files }))).results.map(({ failure }) => failure?.message);
}

test("each cell that a variant adds or replaces has a control, and the others follow the plain game", () => {
  const own = pit().controls.filter(({ variant }) => variant?.title === "Brutal");
  expect(own.map(({ label, value }) => `${label} = ${value}`)).toEqual([
    "Rests (Brutal) = 1",
    "Move (Brutal): hook, Damage = 5",
    "Move (Brutal): kick, Damage = 7",
    "Move (Brutal): kick, Cost = 3",
    "Trick (Brutal): trip, Price = 2",
    "Trick (Brutal): shove, Price = 1",
    "Bonus (Brutal): any other, Points = 4",
    "Edge (Brutal): jab, no = 2",
    "Edge (Brutal): jab, yes = 1",
    "Edge (Brutal): any other, no = 4",
    "Edge (Brutal): any other, yes = 3",
  ]);
});

test("each of them can be changed and put back, and no other control moves", () => {
  const game = pit();
  const values = () => Object.fromEntries(game.controls.map(({ label, value }) => [label, value]));
  const before = values();
  for (const { label, value } of game.controls.filter(({ variant }) => variant)) {
    expect(game.set(label, "9").control(label).original).toBe(value);
    expect(values()).toEqual({ ...before, [label]: "9" });
    expect(game.set(label, value).text).toBe(OPENING);
  }
});

test("changes to a variant's table are written in that variant, and count only there", () => {
  const game = pit().set("Move: hook, Damage", "3").set("Move (Brutal): hook, Damage", "6");
  game.set("Move (Brutal): kick, Damage", "8").set("Move (Brutal): hook, Damage", "1234567");
  const plain = "replace rows in Move\n  | move | damage |\n  | hook |      3 |\n";
  expect(game.text).toBe(`${OPENING}
${plain}
extend variant brutal
  replace rows in Move
    | move |  damage |
    | hook | 1234567 |
    | kick |       8 |
`);
  expect(failures(game, "hook.damage is 3", "hook.damage is 1234567 and kick.damage is 8")).toEqual([
    undefined,
    undefined,
  ]);
  game.set("Move (Brutal): hook, Damage", "5").set("Move (Brutal): kick, Damage", "7");
  expect(game.text).toBe(`${OPENING}\n${plain}`);
});

test("a table in a variant of the house rules themselves is changed where it stands", () => {
  const variant = (cell) =>
    `${OPENING}\nvariant soft\n    replace row in Move\n      | move | damage |\n      | hook | ${cell} |\n    setting naps = 1\n`;
  expect(pit(variant("     1")).set("Move (Soft): hook, Damage", "10").text).toBe(variant("    10"));
});
