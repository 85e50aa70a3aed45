/** Follows a config's timed steps, to tell whether back-to-back runs all see the same inputs. */
export class Repeatability {
  /** No step so far reads what it or a later one writes. */
  holds = true;
  private readonly read = new Set<string>();
  private readonly renewed = new Set<string>();

  add(read: string[], written: string[]): void {
    for (const buffer of read) if (!this.renewed.has(buffer)) this.read.add(buffer);
    if (written.some((buffer) => this.read.has(buffer))) this.holds = false;
  }

  /** All of it was cleared or copied over, so later steps see nothing of an earlier run. */
  renew(buffer: string): void {
    this.renewed.add(buffer);
  }
}
