// The language's own words, each with what it is for. Completion offers them, and hover explains them.

export interface Phrase {
  readonly words: string;
  readonly doc: string;
  /** What to insert. `${1:x}` is a blank to fill in, `$0` is where typing goes on, and a tab is one indent. */
  readonly snippet: string;
}

function phrases(rows: [words: string, rest: string, doc: string][]): Phrase[] {
  return rows.map(([words, rest, doc]) => ({ words, doc, snippet: words + rest }));
}

const ruleLine: [string, string, string] = [
  "rule",
  " ${1:name}(${2:who})\n\t$0",
  "Steps with a name, to be used from other rules. A parameter without a type is a character.",
];

// prettier-ignore
const triggerLines: [string, string, string][] = [
  ["before", " ${1:rule}($2)\n\t$0", "Steps that run just before a rule does. They can change its parameters."],
  ["instead of", " ${1:rule}($2)\n\t$0", "Steps that run in a rule's place. `usual` goes on to the rule."],
  ["after", " ${1:rule}($2)\n\t$0", "Steps that run once a rule has run. Its value is `result`, and can be changed."],
  ["at start of round", "\n\t$0", "Steps that run as each round begins."],
  ["at end of round", "\n\t$0", "Steps that run as each round ends, before anything wears off."],
];

// prettier-ignore
export const defineLines = phrases([
  ruleLine,
  ...triggerLines,
  ["on gaining", "\n\t$0", "Under a `define`, steps that run when `you` come to have the member."],
  ["on losing", "\n\t$0", "Under a `define`, steps that run when `you` stop having the member."],
  ["label", ' "$1"', "What players see in place of the name."],
]);

export const kindLines = phrases([ruleLine]);

// prettier-ignore
export const declarations = phrases([
  ["game", ' "${1:Title}"', "Gives the game its title."],
  ["include", ' "$1"', "Brings in another file of the same game. All files see each other's declarations."],
  ["extends", ' "$1"', "Makes this file house rules: changes to another game, bundled or in a file."],
  ["setting", " ${1:name} = ${2:1}", "A value that can be changed for one match, with `--set`."],
  ["die", " ${1:name} = [${2:1, 1, 2, 3}]", "A die with faces of your own."],
  ["kind", " ${1:Name}: ${2:one}, ${3:another}", "A set of named members, in order. With a table under it, its columns are their fields."],
  ["endings", " ${1:points}", "The ways in which a match can end, as in `win f by points`."],
  ["table", " ${1:name}(${2:total}: number)\n\t| ${2:total} | ${3:result} |\n\t| 6 or less | ${4:0} |\n\t| else | ${5:1} |", "A chart, looked up by one key or two. Gaps and overlaps are reported."],
  ["record", " ${1:Name}\n\t${2:amount}: ${3:number}", "Several values kept together under one name."],
  ["character", "\n\t${1:score} = ${2:0}", "The fields that every character has."],
  ["sides", " ${1:2}", "How many sides a match has, with their roles and fields."],
  ["state", "\n\t${1:name} = ${2:0}", "The fields of the match itself."],
  ["player", "\n\tkept ${1:name} = ${2:0}", "The fields of the person who plays."],
  ["sample", " ${1:Name}", "A ready character, for examples and for trying the game."],
  ["question", ' ${1:name} "${2:What do you do?}"\n\t${3:yes/no}', "Something to ask the players, with the answers that it takes."],
  ruleLine,
  ["define", " ${1:Kind} ${2:name}\n\t$0", "One member of a kind, such as an ability, with its own columns, rules and triggers."],
  ["match", "\n\t$0", "The steps of a match, from its start to its result."],
  ["before match", "\n\t$0", "Steps that run before every match."],
  ["after match", "\n\t$0", "Steps that run once there is a result. They see `winners`, `losers` and `ending`."],
  ["create", "\n\t$0", "Makes the new character `you`, giving each `sheet` field a value."],
  ["action", ' ${1:name} "${2:Title}"\n\t$0', "Something done between matches in a league, whole or not at all."],
  ["variant", ' ${1:name} "${2:Title}"\n\t$0', "Changes to the game that apply when chosen with `--variant`."],
  ["strategy", " ${1:name}\n\tanswer $0", "How a bot answers the game's questions."],
  ["example", ' "${1:What it shows}"\n\tdice ${2:6, 1}\n\tplay ${3:match}\n\texpect $0', "A test of the rules: set the dice and the answers, play, and say what to expect."],
  ...triggerLines,
  ["lineup", " ${1:Ada}, ${2:Bo}", "The samples who play when nobody is named. A `+` joins those on one side."],
  ["hide", " ", "Keeps a field, setting, table, column, rule or question out of prompts, standings and the rulebook."],
  ["words", ' ${1:denial}: "$2"', "Adds to a list of words that typed lines are read with, as for another language."],
  ["replace", " ", "Swaps something declared before for this. In a rule, `usual` runs the earlier one."],
  ["extend", " ", "Adds members, rows, fields or answers to something declared elsewhere."],
]);

const requirement: [string, string, string] = [
  "require",
  ' ${1:test} else "${2:Why not.}"',
  "Refuses, with these words, unless the test holds.",
];

// prettier-ignore
export const fieldLines = phrases([
  ["sheet", " ${1:name}: ${2:1..20}", "A field that the player fills in on the character's sheet."],
  ["kept", " ${1:name} = ${2:0}", "A field that lasts from match to match."],
  ["secret", " ${1:name} = ${2:0}", "A field that only its owner sees."],
  ["status", ' "$1"', "What is shown at the start of each round."],
  ["meter", " ${1:field} of ${2:20}", "Shows a number as a bar. The second number is a full bar."],
  ["has", " ", "Names the fields whose members' triggers apply to their holder."],
  requirement,
]);

// prettier-ignore
export const questionLines = phrases([
  ["one of", " ", "The answer is one item of a list or a kind."],
  ["several of", " ", "The answer is any number of the items of a list or a kind."],
  ["yes/no", "", "Either `yes` or `no`."],
  ["choices", "\n\t${1:option}(${2:target}: one of fighters)\n\t$0", "The answer is one of several options, each with its own arguments and `if`."],
  ["everyday", ' "$1"', "Phrases that also have an ordinary sense. In the middle of prose, the player is asked what was meant."],
  ["confirm if", " ", "Asks the player before taking a typed line that meets this test."],
  ["label", ' "$1"', "What players see in place of the name."],
  ["phrases", '\n\t| words | sets |\n\t| "${1:words}" | $2 |', "Words to look for in a typed answer, and the fields that they set."],
  requirement,
]);

export const strategyLines = phrases([["answer", " $1\n\tgive $0", "How the bot answers one question."]]);

// prettier-ignore
export const steps = phrases([
  ["let", " ${1:name} = $0", "Names a value, until the end of the block."],
  ["if", " $1\n\t$0", "Takes the steps under it when the test holds. `if TEST then A else B` is a value."],
  ["else if", " $1\n\t$0", "Another test, for when those above it fail."],
  ["else", "\n\t$0", "For when nothing above it fits."],
  ["when", " $1\n\t$2: $0", "Picks one of several cases. Every case must be covered."],
  ["for", " ${1:f} in ${2:fighters}\n\t$0", "Takes the steps under it once for each item. After a roll, it says what the roll is for."],
  ["while", " $1\n\t$0", "Takes the steps under it again and again, as long as the test holds."],
  ["repeat", "\n\t$0", "Takes the steps under it again and again, until a `break`, a `give` or a result."],
  ["break", "", "Leaves the loop."],
  ["skip", "", "Goes on to the loop's next turn."],
  ["give", " ", "Leaves the rule, with this as its value."],
  ["stop", "", "Leaves the rule."],
  ["usual", "", "In a replaced rule, runs the earlier one."],
  ["add", " $1 to $0", "Puts an item at the end of a list. With `for 3 rounds` or `for 3 turns`, it wears off."],
  ["remove", " $1 from $0", "Takes an item out of a list, or a key out of a map."],
  ["count down", " ", "Takes one turn off each item that was added to this field `for` some turns."],
  ["hint", ' "$1"', "Tells everyone how to play. A replay leaves it out."],
  ["say", ' "$1"', "Narrates to everyone. Values go in braces, as in `\"{f} scores.\"`"],
  ["tell", ' $1 "$2"', "Narrates in private."],
  ["round", "", "Starts a round, and shows every status."],
  ["pause", "", "Stops for role-play."],
  ["win", " $1 by $0", "Ends the match at once, won by this character or side."],
  ["draw", " by $0", "Ends the match at once, as a draw."],
  ["no contest", " by $0", "Ends the match at once, with no result."],
  ["join", " $1 to $2 as ${3:fighters}", "Puts a character on a side."],
  ["eliminate", " $1 by $0", "Puts a character or a side out. When one side is left, it wins by this ending."],
  ["leave", " ", "Takes a character out of the match."],
  requirement,
]);

// prettier-ignore
export const exampleLines = phrases([
  ["given", " ", "Names the line-up, or sets a field or a setting."],
  ["dice", " ${1:6}", "The faces that the next dice show."],
  ["shuffle", " ", "The items that the next shuffle puts first. The rest keep their order."],
  ["play", " ${1:match}", "Runs the match, a rule or an action, with the dice and answers above."],
  ["expect", " ", "Fails the example unless this holds."],
  ["expect said", ' "$1"', "Fails the example unless the last `play` said these words."],
  ["expect told", ' $1 "$2"', "Fails the example unless this character was told these words."],
  ["expect refused", ' "$1"', "Fails the example unless something was refused with these words."],
  ["expect asked", " ", "Fails the example unless this character was asked something."],
]);

// prettier-ignore
export const values = phrases([
  ["roll", " ${1:d20}", "Rolls dice. It takes in arithmetic, and stops before a comparison."],
  ["ask", " $1 of $0", "Waits for an answer. Asked of a list, it gives a map of the answers."],
  ["offer", " $1 of $0", "Asks a question that may be passed, which gives `nothing`."],
  ["contest", " ", "Runs a rule as a match of its own, and gives its `winners`, `losers` and `ending`."],
  ["summon", " $1 to $2 as ${3:fighters}", "Brings in a new character, made from a sample."],
  ["take", " ${1:1} from $0", "Gives the first items of a list, and removes them from it."],
  ["not", " ", "The opposite of a test."],
  ["yes", "", "The value of a test that holds."],
  ["no", "", "The value of a test that fails."],
  ["nothing", "", "No value. What may be `nothing` must be tested, or given an `otherwise`."],
]);

export const strategyValues = phrases([
  ["options", "", "In a strategy, the legal answers to the question."],
  ["told", "", "In a strategy, the lines that `tell` has given the bot, from first to last."],
  ["allowed", "($1)", "In a strategy, whether this answer is legal."],
]);

// prettier-ignore
export const typeWords = phrases([
  ["yes/no", "", "Either `yes` or `no`."],
  ["list of", " ", "Items in order. Places count from 1."],
  ["map of", " $1 to $0", "A value for each key."],
]);

/** Words that follow a value or a name. */
// prettier-ignore
export const links = phrases([
  ["by", " ", "Says how the match ends, or who may do an action."],
  ["to", " ", "Says where it goes."],
  ["from", " ", "Says which list or map it comes out of."],
  ["as", " ", "Names a role, or in an example the character who acts."],
  ["of", " ", "Says who is asked."],
  ["secretly", "", "Only the one who rolls or answers sees the result."],
  ["quietly", "", "Never waits: takes what the seat said beforehand, if anything."],
  ["briefly", "", "Waits only a moment, for a reaction to what was just announced."],
  ["rounds", "", "The item wears off at the end of this many rounds."],
  ["turns", "", "The item wears off after this many `count down` steps."],
  ["for", " ${1:3} rounds", "Makes the item wear off."],
  ["in turn", "", "Asks one seat at a time."],
  ["by arrival", "", "Gives the answers in the order that they came."],
  ["answers", " ", "This seat's next answer in the example."],
  ["types", ' "$1"', "The next line that this seat types in the example."],
  ["passes", "", "This seat passes the next offer in the example."],
  ["gives", " ", "The type of the rule's value."],
  ["means", " ", "A field that is worked out again each time it is used."],
  ["then", " ", "The value when the test holds."],
  ["rolls", " ${1:d20}", "Rolls dice in this character's name."],
  ["is", " ", "Whether two values are the same."],
  ["is not", " ", "Whether two values differ."],
  ["and", " ", "Whether both tests hold."],
  ["or", " ", "Whether either test holds. Between texts after `say`, the wordings take turns."],
  ["in", " ", "Whether a list, a range or a map's keys hold the value. After `for`, what to go through."],
  ["where", " ", "Keeps the items that pass a test, which calls each one `it`."],
  ["otherwise", " ", "The value to use if what comes before is `nothing` or missing."],
]);

export const allPhrases = [
  declarations,
  defineLines,
  fieldLines,
  questionLines,
  strategyLines,
  steps,
  exampleLines,
  values,
  strategyValues,
  typeWords,
  links,
].flat();
