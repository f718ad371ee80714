/** What to do about stored values that new rules do not take. A terminal has flags for that, and a site a form. */
export interface UpgradeAdvice {
  lost(field: string): string;
  missing(field: string): string;
  readonly secret: string;
  readonly setting: string;
  readonly misfit: string;
}

export const FLAG_ADVICE: UpgradeAdvice = {
  lost: (field) => `Add --rename ${field}=NEW_NAME to move it, or --drop ${field} to let it go.`,
  missing: (field) => `Add --fill ${field}=VALUE to give everyone one.`,
  secret: "Add --secrets to see which.",
  setting: "Add --unset NAME to forget a setting of the league.",
  misfit:
    "Correct each value first, or add --replace OLD=NEW for a member of a kind, or --drop FIELD to start a field afresh.",
};
