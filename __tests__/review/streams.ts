// Turns a whole reply into the events that its protocol would stream.

export const sse = (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
export const chunk = (delta, rest = {}) => ({ choices: [{ index: 0, delta, ...rest }] });

const piecesOf = (text) => text?.match(/[\s\S]{1,5}/gu) ?? [];

function chat({ choices: [{ message, ...end }], usage }, { stream_options }) {
  const { role, content, reasoning_content, tool_calls = [] } = message;
  return [
    chunk({ role }),
    ...piecesOf(reasoning_content).map((piece) => chunk({ reasoning_content: piece, content: null })),
    ...(Array.isArray(content) ? content.map((part) => [part]) : piecesOf(content)).map((content) =>
      chunk({ content }),
    ),
    ...tool_calls.flatMap(({ function: { name, arguments: args }, ...call }, index) => [
      chunk({ tool_calls: [{ index, ...call, function: { name, arguments: "" } }] }),
      ...piecesOf(args).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
    chunk({}, end),
    ...(stream_options?.include_usage ? [{ choices: [], usage }] : []),
  ];
}

function responses(response) {
  const texts = response.output.flatMap(({ content = [] }) => content.flatMap(({ text }) => piecesOf(text)));
  return [
    { type: "response.created", response: { status: "in_progress", output: [], error: null } },
    ...texts.map((delta) => ({ type: "response.output_text.delta", delta })),
    { type: `response.${response.status}`, response },
  ];
}

function anthropic({ content, stop_reason, usage }) {
  const blocks = content.flatMap(({ text, input, ...block }, index) => [
    { type: "content_block_start", index, content_block: block },
    ...[
      ...piecesOf(text).map((text) => ({ type: "text_delta", text })),
      ...piecesOf(JSON.stringify(input)).map((partial_json) => ({ type: "input_json_delta", partial_json })),
    ].map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ]);
  return [
    {
      type: "message_start",
      message: { role: "assistant", content: [], usage: usage && { ...usage, output_tokens: 1 } },
    },
    ...blocks,
    { type: "message_delta", delta: { stop_reason }, usage: usage && { output_tokens: usage.output_tokens } },
    { type: "message_stop" },
  ];
}

/** Undefined for a body that is no reply. */
export function eventsOf(body, request) {
  if (!body || body.error) return undefined;
  if (body.choices) return [...chat(body, request).map(sse), "data: [DONE]\n\n"];
  return (body.output ? responses(body) : body.content && anthropic(body))?.map(sse);
}
