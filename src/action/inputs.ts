import { getInput } from "@actions/core";
import * as z from "zod";
import { type OptionsInput, optionsSchema } from "../config.ts";
import { parseOptionTexts } from "../config-input.ts";
import { DiffhaloError } from "../errors.ts";

export interface Inputs {
  token: string;
  comment: boolean;
  /** Only those that the workflow sets, so that the config file decides the rest. */
  options: OptionsInput;
}

export function readInputs(): Inputs {
  const token = getInput("github-token");
  if (!token) throw new DiffhaloError("bad-workflow", "The input github-token is empty");
  const texts = Object.fromEntries(Object.keys(optionsSchema.shape).map((name) => [name, getInput(name)]));
  return {
    token,
    comment: readSwitch("comment", true),
    options: parseOptionTexts(texts, (name) => `input ${name}`),
  };
}

function readSwitch(name: string, usual: boolean): boolean {
  const text = getInput(name);
  if (!text) return usual;
  const parsed = z.stringbool().safeParse(text);
  if (!parsed.success)
    throw new DiffhaloError("bad-workflow", `The input ${name} must be true or false, not "${text}"`);
  return parsed.data;
}
