const MAX_DEPTH = 80;

/** Remembers the answers of recursive questions. A question that depends on itself, or nests too deep, has none. */
export class Memo<Key, Item> {
  private readonly answers = new Map<Key, Item[]>();
  private depth = 0;

  get(key: Key, compute: () => Item[]): Item[] {
    const known = this.answers.get(key);
    if (known) return known;
    if (this.depth >= MAX_DEPTH) return [];
    this.answers.set(key, []);
    this.depth++;
    const answer = compute();
    this.depth--;
    this.answers.set(key, answer);
    return answer;
  }
}
