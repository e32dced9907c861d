/** A map of bounded weight, which forgets what was used longest ago. */
export class Recent<K, V> {
  private readonly entries = new Map<K, { value: V; weight: number }>();
  private weight = 0;

  constructor(private readonly mostWeight: number) {}

  get(key: K): V | undefined {
    const entry = this.entries.get(key);
    if (entry && this.entries.delete(key)) this.entries.set(key, entry);
    return entry?.value;
  }

  set(key: K, value: V, weight = 1): V {
    this.forget(key);
    if (weight > this.mostWeight) return value;
    this.entries.set(key, { value, weight });
    this.weight += weight;
    for (const oldest of this.entries.keys()) {
      if (this.weight <= this.mostWeight) break;
      this.forget(oldest);
    }
    return value;
  }

  private forget(key: K): void {
    this.weight -= this.entries.get(key)?.weight ?? 0;
    this.entries.delete(key);
  }
}
