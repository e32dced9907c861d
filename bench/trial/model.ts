// Has the configured model read a text, in place of an outside reader.
import { Conversations } from "../../src/review/conversation.ts";
import { Meter } from "../../src/review/meter.ts";
import { ANSWER_FORM } from "../../src/review/prompt.ts";
import type { ModelSettings } from "../../src/review/settings.ts";

/** The same for every arm, so it says nothing of any one format. */
const SYSTEM = `You review a code change from the text alone. Name at most two defects that it causes, the likeliest first.

${ANSWER_FORM}`;

export async function defectsIn(text: string, settings: ModelSettings): Promise<string[]> {
  const model = new Conversations(settings, [], new AbortController().signal, new Meter());
  const { findings } = await model.answer({ system: SYSTEM, user: [text] }, model.shareOfRest(1));
  return findings.map(({ path, title, body }) => `${path}: ${title}. ${body}`);
}
