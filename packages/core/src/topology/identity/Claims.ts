/** Names that lead to a service. One that several services claim leads nowhere. */
export class Claims {
  private readonly ids = new Map<string, string | undefined>();

  add(name: string | undefined, id: string): void {
    if (!name) return;
    const contested = this.ids.has(name) && this.ids.get(name) !== id;
    this.ids.set(name, contested ? undefined : id);
  }

  get(name: string): string | undefined {
    return this.ids.get(name);
  }
}
