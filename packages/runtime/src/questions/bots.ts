// How a bot answers: by its strategy, or else at random.
import { Fault, limits, type Question, type Routine, type Value, withCommas } from "@fight/lang";
import type { Random } from "../dice/random.ts";
import { RuleFault } from "../machine/faults.ts";
import type { Machine } from "../machine/machine.ts";
import { botOf, hasForfeited } from "../world/seats.ts";
import { show } from "../world/show.ts";
import type { AskedQuestion } from "./asked-question.ts";
import { randomAnswer } from "./random-answers.ts";

/** A strategy's `options`, or with an answer its `allowed(…)`. */
export function legalForBot(asked: AskedQuestion, answer: Value | undefined): Value {
  if (answer !== undefined) return asked.allows(answer);
  const options = asked.legalAnswers(Infinity);
  if (options) return options;
  throw new Fault(
    `This question has more than ${withCommas(limits.listItems)} answers, which is too many to list.`,
    true,
  );
}

/** A seat with no bot of its own uses the game's first strategy. */
function strategyFor(machine: Machine, question: Question, seat: number): Routine | undefined {
  const strategies = [...machine.game.program.strategies.values()];
  return strategies[botOf(machine, seat) ?? 0]?.answers.get(question);
}

/** The bot's answer, or `null` to pass. Its thinking has steps and dice of its own, and nobody hears it. */
export function botAnswer(asked: AskedQuestion, offer: boolean, random: Random): Value {
  const { machine, question, seat } = asked;
  return machine.aside(() => {
    // A simulation passes for a seat with no legal answer without asking it, and the two must draw the same numbers.
    const hasNoAnswer = offer && question.hasSecretAnswers && asked.legalAnswers(2)?.length === 0;
    if (offer && (hasNoAnswer || hasForfeited(machine, seat))) return null;
    machine.random = random;
    const [pilot, strategy] = [machine.autopilot?.pilot, strategyFor(machine, question, seat)];
    const chosen =
      pilot && pilot.strategy === botOf(machine, seat)
        ? pilot.answererFor(question)([seat, ...asked.args], offer)
        : strategy && consult(asked, strategy, offer);
    return chosen === undefined ? randomAnswer(asked, offer, random) : chosen;
  });
}

/** Gives nothing when the strategy leaves the answer to chance. */
function consult(asked: AskedQuestion, strategy: Routine, offer: boolean): Value | undefined {
  const answer: Value | undefined = asked.evaluate(strategy);
  if (answer === undefined || (answer === null && offer)) return answer;
  const refusal = asked.refusalOf(answer);
  if (refusal === undefined) return answer;
  const shown = show(asked.machine, answer, asked.question.answer);
  const fault = new RuleFault(
    new Fault(`The strategy's answer (${shown}) is refused: ${refusal}`),
    strategy.span,
  );
  fault.chain.push({ routine: strategy.name, span: strategy.span });
  throw fault;
}
