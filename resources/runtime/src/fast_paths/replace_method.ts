export type Method<This> = (this: This, ...values: unknown[]) => unknown;

/** The replacement must give the results of the `original`, which it keeps as a property for tests to compare. */
export function replaceMethod<This>(
  prototype: This,
  name: string,
  createReplacement: (original: Method<This>) => Method<This>,
): void {
  const original = Reflect.get(prototype as object, name) as Method<This>;
  Reflect.set(
    prototype as object,
    name,
    Object.defineProperty(createReplacement(original), 'original', { value: original }),
  );
}
