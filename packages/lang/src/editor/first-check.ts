import { startChecking } from "../check/check-program.ts";
import { inCheckingOrder } from "../check/routines.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Rules } from "../rules/load.ts";

/**
 * The mistakes in the named rules of the plain game, and in whatever they use. It leaves out what only a look at the
 * whole game can tell, such as a secret that leaks.
 */
export function mistakesInRules(rules: Rules, names: readonly string[]): readonly Diagnostic[] {
  const checker = startChecking(rules, []);
  const declared = names.filter((name) => checker.merged.entries.rule.has(name));
  for (const name of inCheckingOrder(checker, declared)) {
    const callable = checker.callables.get(name);
    if (callable?.kind === "routine") callable.routine();
  }
  return checker.diagnostics;
}
