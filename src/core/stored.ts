import * as z from 'zod';

/** An object that keeps fields written by a later release, while its type lists only the known ones. */
export function stored<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape);
}

/**
 * A name from a list that later releases add to, such as an outcome. Any name is read and kept, so whatever words
 * one for a reader needs a fallback.
 */
export function storedName<Name extends string>(): z.ZodType<Name, string> {
  return z.string() as z.ZodType as z.ZodType<Name, string>;
}
