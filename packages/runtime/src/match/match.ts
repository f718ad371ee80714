import { type Field, type Owner, STATE } from "@fight/lang";
import { drawFaces } from "../dice/faces.ts";
import type { Random } from "../dice/random.ts";
import type { Game } from "../machine/code.ts";
import type { MatchEvent, Outcome, StatusLine } from "../machine/events.ts";
import { located, RuleFault } from "../machine/faults.ts";
import { Machine } from "../machine/machine.ts";
import type { DiceRequest, OpenQuestion } from "../machine/waiting.ts";
import { AskedQuestion } from "../questions/asked-question.ts";
import { botAnswer } from "../questions/bots.ts";
import { phrasesOf, type QuestionView, questionView } from "../questions/describe.ts";
import { askedOf, awaited, changeable } from "../questions/open-question.ts";
import { mayBeAnswered, quietQuestionsFor } from "../questions/prepared.ts";
import { type Tried, tryAnswer } from "../questions/trying.ts";
import { offeredView } from "../questions/usable-phrases.ts";
import { type Fields, toData } from "../world/data.ts";
import { outcomeOf } from "../world/ending.ts";
import { builtInList, findSeat, nameOf, namesOf, nobodyCalled, refereeOf } from "../world/names.ts";
import { botOf, isAlone, playerOf, strategyNames } from "../world/seats.ts";
import type { Setup, World } from "../world/setup.ts";
import { fieldsOf, lastingWorld } from "../world/sheets.ts";
import { withSettings } from "../world/show.ts";
import { statusLines } from "../world/status.ts";
import { type Input, takeInput, turnRefusal } from "./inputs.ts";
import { findSide } from "./referee.ts";
import { resumeSetup, startMachine, type Task } from "./start.ts";
import { understandAnswer, understandEarly, type Understood } from "./understand.ts";

export interface WaitingQuestion {
  readonly kind: "question";
  readonly id: number;
  readonly name: string;
  /** Those whose answer is wanted now, and those who may still change theirs. */
  readonly seats: readonly string[];
  readonly changeable: readonly string[];
  readonly secret: boolean;
  readonly offer: boolean;
  /** It is offered `briefly`: whoever runs the match passes for the seats after a moment. */
  readonly brief: boolean;
}

/** After a refusal or a fault, the match is as it was. */
export type Applied =
  | { readonly events: readonly MatchEvent[] }
  | { readonly refusal: string }
  /** `before` is what happened up to the fault. */
  | { readonly fault: RuleFault; readonly before: readonly MatchEvent[] };

/** A match, a creation or an action under way. It follows from its game, its set-up and its inputs alone. */
export class Match {
  private constructor(private machine: Machine) {}

  /** Throws a `SetupError` when the set-up does not fit the game or the rules refuse it, and a `RuleFault`. */
  static start(
    game: Game,
    setup: Setup,
    task: Task = { kind: "match" },
  ): { match: Match; events: readonly MatchEvent[] } {
    const machine = startMachine(game, setup, task);
    const events: MatchEvent[] = (machine.events = []);
    resumeSetup(machine);
    machine.events = undefined;
    return { match: new Match(machine), events };
  }

  get game(): Game {
    return this.machine.game;
  }

  copy(): Match {
    // Applying an input makes a new machine, so the two can share this one.
    return new Match(this.machine);
  }

  /** Nothing once it is over. */
  get waiting(): WaitingQuestion | DiceRequest | { readonly kind: "pause" } | undefined {
    const { machine } = this;
    const { waiting } = machine;
    if (waiting?.kind !== "question") return waiting;
    const { id, site } = waiting;
    const [seats, others] = [namesOf(machine, awaited(waiting)), namesOf(machine, changeable(waiting))];
    return {
      kind: "question",
      id,
      name: site.question.name,
      seats,
      changeable: others,
      secret: !!site.manner.secretly,
      offer: site.offer,
      brief: !!site.manner.briefly,
    };
  }

  apply(input: Input): Applied {
    const next = new Machine(this.game).copyFrom(this.machine);
    const events: MatchEvent[] = (next.events = []);
    try {
      const refusal = takeInput(next, input);
      if (refusal !== undefined) return { refusal };
      next.resume();
    } catch (error) {
      const fault = located(this.machine, error);
      return fault.isRefusal ? { refusal: fault.message } : { fault, before: events };
    }
    next.events = undefined;
    this.machine = next;
    return { events };
  }

  /** Reads a seat's typed line: as its answer if it is being asked, and otherwise as a line said beforehand. */
  understand(seatName: string, text: string): Understood {
    const { machine } = this;
    const [seat, open] = [findSeat(machine, seatName), this.open];
    if (seat === undefined) return { refusal: nobodyCalled(seatName) };
    if (!machine.waiting) return { refusal: "This is over." };
    const outOfTurn = open
      ? turnRefusal(machine, open, seat)
      : `${nameOf(machine, seat)} is not being asked anything now.`;
    if (outOfTurn === undefined) return this.look(seat, () => understandAnswer(machine, open!, seat, text));
    // One who fights alone, or whose turn is still to come, has more likely answered at the wrong time than made a remark.
    const isRingside = !open?.seats.includes(seat) && seat !== refereeOf(machine) && !isAlone(machine, seat);
    return (
      this.prepare(seatName, text) ??
      (isRingside && this.quietQuestions(seatName).length > 0 ? { isRemark: true } : { refusal: outOfTurn })
    );
  }

  /** Reads a line as said beforehand, if it gives an order to some quiet question. */
  prepare(seatName: string, text: string): Understood | undefined {
    const { machine } = this;
    const seat = findSeat(machine, seatName);
    return seat === undefined
      ? { refusal: nobodyCalled(seatName) }
      : machine.aside(() => understandEarly(machine, seat, text));
  }

  /** The open question as this seat is asked it. Only that seat should see it. `given` holds a form's first fields. */
  question(seatName: string, given: Fields = {}): QuestionView | undefined {
    const [seat, open] = [findSeat(this.machine, seatName), this.open];
    return seat !== undefined && open?.seats.includes(seat)
      ? this.look(seat, (asked) => questionView(asked, given))
      : undefined;
  }

  /** What the rules would say to an answer with these fields. The seat must be one that is asked. */
  tried(seatName: string, given: Fields, { inWords = false } = {}): Tried {
    return this.look(findSeat(this.machine, seatName)!, (asked) => tryAnswer(asked, given, inWords));
  }

  /** As `question`, with only the phrases that the seat could use as things stand. That takes a search, so it is for prompts alone. */
  offered(seatName: string): QuestionView | undefined {
    const seat = findSeat(this.machine, seatName);
    return seat !== undefined && this.open?.seats.includes(seat) ? this.look(seat, offeredView) : undefined;
  }

  /** Whether the open question is put to this seat, and takes some answer from it other than a pass. */
  hasLegalAnswer(seatName: string): boolean {
    const [seat, open] = [findSeat(this.machine, seatName), this.open];
    return seat !== undefined && !!open?.seats.includes(seat) && this.look(seat, mayBeAnswered);
  }

  /** The questions that can be answered beforehand, with their words. With a seat, those that it has a legal answer to now. */
  quietQuestions(seatName?: string): Pick<QuestionView, "name" | "doc" | "phrases">[] {
    const { machine } = this;
    const seat = seatName === undefined ? undefined : findSeat(machine, seatName);
    return machine.aside(() =>
      quietQuestionsFor(machine, seat).map((question) => ({
        name: question.name,
        doc: withSettings(machine, question.definition.doc),
        phrases: phrasesOf(machine, question),
      })),
    );
  }

  /** The faces that `random` gives for the dice that are waited for. */
  roll(random: Random): Input {
    const { waiting } = this.machine;
    return { type: "dice", faces: waiting?.kind === "dice" ? drawFaces(waiting.dice, random) : [] };
  }

  /**
   * The next bot's answer, once no person's is wanted: a bot never shows its hand first, unless it is its
   * turn. Throws a `RuleFault` when its strategy is at fault.
   */
  botInput(random: Random): Input | undefined {
    const { machine, open } = this;
    const seats = open ? awaited(open) : [];
    if (!open || seats.some((seat) => botOf(machine, seat) === undefined)) return undefined;
    const { question, offer } = open.site;
    return this.look(seats[0]!, (asked) => {
      const value = toData(machine, botAnswer(asked, offer, random), question.answer);
      return { type: "answer", seat: nameOf(machine, seats[0]!), question: open.id, value };
    });
  }

  /** Everyone who is or has been in it, and the referee, each with the strategy that plays it, if one does. */
  get seats(): { name: string; player?: string; bot?: string }[] {
    const { machine } = this;
    const present = builtInList(machine, builtInList(machine, "sides").length > 0 ? "everyone" : "roster");
    return [...present, refereeOf(machine)].map((seat) => {
      const player = playerOf(machine, seat);
      return {
        name: nameOf(machine, seat),
        player: player === undefined ? undefined : nameOf(machine, player),
        bot: strategyNames(machine.game.program)[botOf(machine, seat) ?? -1],
      };
    });
  }

  get rounds(): number {
    return this.machine.rounds;
  }

  status(): StatusLine[] {
    return statusLines(this.machine);
  }

  /** Of a match that has ended. */
  get outcome(): Outcome | undefined {
    const { machine } = this;
    return machine.result && outcomeOf(machine, machine.result);
  }

  /** A character's fields or its side's, or without a name those of the match. Secret ones are left out unless asked for. `inWords` gives each as players see it. */
  fields(name?: string, { secrets = false, inWords = false, ofSide = false } = {}): Fields {
    const [owner, address]: [Owner, number | undefined] =
      name === undefined
        ? ["state", STATE]
        : ofSide
          ? ["side", findSide(this.machine, name)]
          : ["character", findSeat(this.machine, name)];
    return address === undefined
      ? {}
      : fieldsOf(
          this.machine,
          owner,
          address,
          (field: Field) =>
            field.storage !== "means" &&
            (secrets || !field.secret) &&
            !(inWords && field.definition.isHidden),
          inWords,
        );
  }

  /** The lasting fields as they stand, secrets included. Store them only once it is over, and not if it was abandoned. */
  lasting(): Required<World> {
    return lastingWorld(this.machine);
  }

  private get open(): OpenQuestion | undefined {
    const { waiting } = this.machine;
    return waiting?.kind === "question" ? waiting : undefined;
  }

  private look<Result>(seat: number, look: (asked: AskedQuestion) => Result): Result {
    const { machine, open } = this;
    try {
      return machine.aside(() => look(askedOf(machine, open!, seat)));
    } catch (error) {
      throw located(machine, error);
    }
  }
}
