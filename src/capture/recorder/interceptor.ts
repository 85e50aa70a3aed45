// biome-ignore lint/suspicious/noExplicitAny: a hook passes on whatever the application gave, overloads included.
export type Method = (this: any, ...args: any[]) => any;

/** Each is given the method that it replaces, and returns the replacement. */
export type Hooks<T> = { [Name in keyof T]?: (original: Method) => (this: T, ...args: Parameters<Method>) => unknown };

/** Replaces methods on prototypes, so the application's objects stay real and cost nothing more to make. */
export class Interceptor {
  private readonly originals = new Map<object, object>();
  private readonly undoers: (() => void)[] = [];

  /** Hooks all objects of this one's class, once. Returns the methods as they were. */
  hookClassOf<T extends object>(object: T, hooks: Hooks<T>): T {
    return this.hook(Object.getPrototypeOf(object), hooks);
  }

  hook<T extends object>(prototype: T, hooks: Hooks<T>): T {
    const known = this.originals.get(prototype);
    if (known) return known as T;
    const methods = prototype as Record<string, Method>;
    const originals: Record<string, Method> = {};
    for (const [name, hook] of Object.entries(hooks) as [string, (original: Method) => Method][]) {
      const original = methods[name];
      if (!original) continue;
      const replacement = hook(original);
      [originals[name], methods[name]] = [original, replacement];
      // Where someone has wrapped ours since, it has to stay.
      this.undoers.push(() => {
        if (methods[name] === replacement) methods[name] = original;
      });
    }
    this.originals.set(prototype, originals);
    return originals as T;
  }

  restore(): void {
    for (const undo of this.undoers.splice(0)) undo();
  }
}

export interface Tag<Key extends object, Value> {
  get(key: Key | null | undefined): Value | undefined;
  set(key: Key, value: Value | undefined): void;
}

class Existing {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is how a subclass puts its private field on any object.
    return object;
  }
}

/** Like a WeakMap, but a private field: far cheaper for objects that are made for each dispatch. */
export function createTag<Key extends object, Value>(): Tag<Key, Value> {
  class Tagged extends Existing {
    #value: Value | undefined;

    static get(key: Key | null | undefined): Value | undefined {
      return typeof key === 'object' && key !== null && #value in key ? key.#value : undefined;
    }

    static set(key: Key, value: Value | undefined): void {
      (#value in key ? key : new Tagged(key)).#value = value;
    }
  }
  return Tagged;
}

/** A descriptor with some fields changed. The application's own stays as it is, and may inherit fields. */
export function withFields<T extends object>(descriptor: T, fields: Partial<T>): T {
  if (Object.getPrototypeOf(descriptor) === Object.prototype) return { ...descriptor, ...fields };
  return new Proxy({} as T, {
    get: (_, name) => Reflect.get(Object.hasOwn(fields, name) ? fields : descriptor, name),
    has: (_, name) => name in fields || name in descriptor,
  });
}

/** An iterable may give its items only once, and both WebGPU and the recorder read them. */
export function rereadable<T>(items: Iterable<T>): T[] {
  const isOther = !Array.isArray(items) && typeof items?.[Symbol.iterator] === 'function';
  return isOther ? [...items] : (items as T[]);
}

/** Makes an attribute read as it would without the recorder. */
export function showAs(object: object, name: string, value: unknown): void {
  Object.defineProperty(object, name, { value, configurable: true });
}
