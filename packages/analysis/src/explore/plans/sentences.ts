// A plan in sentences that anyone can read.
import { percent } from "@fight/documents";
import { capitalised, listed, spaced } from "@fight/lang";
import { recipeWords, valueWords } from "./heads.ts";
import { distinct, type Line, type TermTest } from "./plan.ts";
import type { Probe, ProbedQuestion } from "./probe.ts";
import { isAlwaysLegal } from "./writing.ts";

export const questionWords = ({ question }: ProbedQuestion): string =>
  question.label ?? spaced(question.name);

function testWords({ terms }: ProbedQuestion, test: TermTest): string {
  const { words, not, type } = terms.get(test.term)!;
  if (not) return test.value ? words : not.words;
  const value = valueWords(test.value, type);
  if (test.is === "saying") return `${words} says "${value}"`;
  return `${words} is ${test.is === "equal" ? "" : test.is === "other" ? "not " : `${test.is} `}${value}`;
}

/** Lines that have the same tests, as "rock 30% of the time, paper 60% of the time, and otherwise scissors". */
function choiceWords(probed: ProbedQuestion, lines: readonly Line[], isLast: boolean): string {
  let left = 1;
  const parts = lines.map((line, position) => {
    const often = line.tests.reduce(
      (share, test) => share * ("sides" in test ? test.upTo / test.sides : 1),
      1,
    );
    const [words, share] = [recipeWords(probed, line.answer), left * often];
    const opening =
      position > 0 && position === lines.length - 1 && often === 1
        ? "and otherwise "
        : position > 0 && left === 1
          ? "or else "
          : "";
    const mayFail = !isAlwaysLegal(probed, line) && (position < lines.length - 1 || !isLast);
    left = often < 1 ? left - share : 1;
    return `${opening}${words}${often < 1 ? ` ${percent(share, 0)} of the time` : mayFail ? " if you can" : ""}`;
  });
  return parts[0] === "pass" && parts.length === 1 ? "pass" : `choose ${parts.join(", ")}`;
}

/**
 * Within a question, each sentence applies only where those before it do not. `leftToChance` names the questions to which
 * the lines do not always give an answer.
 */
export function planSentences(
  probe: Probe,
  lines: readonly Line[],
  leftToChance: readonly string[],
): { question: string; sentences: string[] }[] {
  return [...probe.questions].flatMap(([name, probed]) => {
    const groups: { when: string; lines: Line[] }[] = [];
    for (const line of lines.filter(({ question }) => question === name)) {
      const when = listed(
        distinct(line.tests.flatMap((test) => ("term" in test ? testWords(probed, test) : []))),
      );
      if (groups.at(-1)?.when !== when) groups.push({ when, lines: [] });
      groups.at(-1)!.lines.push(line);
    }
    const isOpen = leftToChance.includes(name);
    const choices = groups.map((group, position) => [
      ...(group.when ? [`if ${group.when}`] : []),
      choiceWords(probed, group.lines, position === groups.length - 1 && !isOpen),
    ]);
    const sentences = [...choices, ...(isOpen ? [["choose at random"]] : [])].map(
      (parts, position) => `${capitalised([...(position > 0 ? ["otherwise"] : []), ...parts].join(", "))}.`,
    );
    return sentences.length > 0 ? { question: questionWords(probed), sentences } : [];
  });
}
