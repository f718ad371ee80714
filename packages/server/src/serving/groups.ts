/** A set of items for each key. A key is forgotten with its last item. */
export class Groups<Key, Item> {
  private readonly sets = new Map<Key, Set<Item>>();

  get(key: Key): Iterable<Item> {
    return this.sets.get(key) ?? [];
  }

  add(key: Key, item: Item): void {
    this.sets.set(key, (this.sets.get(key) ?? new Set<Item>()).add(item));
  }

  delete(key: Key, item: Item): void {
    const set = this.sets.get(key);
    if (set?.delete(item) && set.size === 0) this.sets.delete(key);
  }
}
