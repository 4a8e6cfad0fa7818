import * as z from 'zod';

/** An object that keeps fields written by a later release, while its type lists only the known ones. */
export function stored<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape);
}
