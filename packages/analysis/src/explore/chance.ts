import { SeededRandom } from "@fight/runtime";

/** The search's own luck. Each job has a stream of its own, so that no result depends on which thread ran what. */
export class Chance extends SeededRandom {
  constructor(seed: string, purpose: string) {
    super(`${purpose} ${seed}.`, "bots");
  }

  fraction(): number {
    return this.below(2 ** 30) / 2 ** 30;
  }

  /** The first of a long run of match numbers. They lie far above those that reported figures are measured on. */
  block(): number {
    return 2 ** 32 * (1 + this.below(2 ** 20));
  }

  /** True this often. */
  often(share: number): boolean {
    return this.fraction() < share;
  }

  oneOf<Item>(items: readonly Item[]): Item | undefined {
    return items.length === 0 ? undefined : items[this.below(items.length)];
  }

  weighted<Item>(items: readonly Item[], weightOf: (item: Item) => number): Item | undefined {
    let left = this.fraction() * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (left -= weightOf(item)) < 0);
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]!);
  }

  /** Keeps an even sample of up to `most` items, when this is item number `count` of a long run. */
  keep<Item>(sample: Item[], count: number, most: number, make: () => Item): void {
    const place = sample.length < most ? sample.length : this.below(count);
    if (place < most) sample[place] = make();
  }
}
