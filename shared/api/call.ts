import type { z } from 'zod';

/** One thing that the window may ask of the engine. Input and result must survive JSON. */
export interface Call<Input extends z.ZodType = z.ZodType, Result = unknown> {
  input: Input;
  /** Carries the result's type only. */
  result?: Result;
}

export function call<Input extends z.ZodType>(
  input: Input,
): { returns: <Result = undefined>() => Call<Input, Result> } {
  return { returns: () => ({ input }) };
}

export type InputOf<C> = C extends Call<infer Input> ? z.input<Input> : never;
export type ValidInputOf<C> = C extends Call<infer Input> ? z.output<Input> : never;
export type ResultOf<C> = C extends Call<z.ZodType, infer Result> ? Result : never;

/** The engine's side of a group of calls. */
export type Handlers<Calls> = {
  [Name in keyof Calls]: (
    input: ValidInputOf<Calls[Name]>,
  ) => ResultOf<Calls[Name]> | Promise<ResultOf<Calls[Name]>>;
};
