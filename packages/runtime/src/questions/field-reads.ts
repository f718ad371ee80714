// Which of a form's fields decide something, so that a search for a legal answer changes only those that matter.
import { type Question, type Routine, withDescendants } from "@fight/lang";

const known = new WeakMap<Routine, number[]>();

/** The positions of the fields that one of the question's routines reads. */
export function fieldsReadBy({ fields }: Question, routine: Routine): number[] {
  if (!known.has(routine)) {
    const locals = new Set(withDescendants(routine.body).map((part) => part.kind === "local" && part.local));
    known.set(
      routine,
      fields.flatMap(({ local }, position) => (locals.has(local) ? position : [])),
    );
  }
  return known.get(routine)!;
}
