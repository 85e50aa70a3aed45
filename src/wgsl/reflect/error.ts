/** The source says something that reflection cannot make sense of. The compiler may explain it better. */
export class ReflectionError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}
