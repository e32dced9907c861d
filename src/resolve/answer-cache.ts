// A cache for questions that may depend on themselves, as types that extend each other do.

const MAX_DEPTH = 80;

/** Remembers the answers of recursive questions. A question that depends on itself, or nests too deep, has none. */
export class AnswerCache<Key, Item> {
  private readonly answers = new Map<Key, Item[]>();
  private readonly open = new Set<Key>();
  /** Questions with no answer since a cycle was met. They are remembered, so that dense cycles stay cheap. */
  private doubtful: Key[] = [];
  private metCycle = false;

  get(key: Key, compute: () => Item[]): Item[] {
    const known = this.answers.get(key);
    if (known) return known;
    if (this.open.has(key) || this.open.size >= MAX_DEPTH) {
      this.metCycle = true;
      return [];
    }
    this.open.add(key);
    const answer = compute();
    this.open.delete(key);
    this.answers.set(key, answer);
    if (this.metCycle && answer.length === 0) this.doubtful.push(key);
    if (this.open.size === 0) this.settle(answer.length > 0);
    return answer;
  }

  /** If the outermost question found an answer, those that were cut short at it may now have one too. */
  private settle(wasAnswered: boolean): void {
    if (wasAnswered) for (const key of this.doubtful) this.answers.delete(key);
    this.doubtful = [];
    this.metCycle = false;
  }
}
