// What a node of a tree is for, in words that fit every language. Grammars name their nodes much alike, so one table
// serves them all, and a grammar's own `roles` settle the few names that mean something else there.

import { ensure } from "../collections.ts";

/** Each pattern matches a whole name. The first that does gives the role. */
const KINDS = {
  comment: /(line_|block_|multiline_|html_)?comment|line_continuation/,
  /** Every character in it counts, spaces too. What the parser could not read is taken as such. */
  string:
    /\w*(string|heredoc|nowdoc|regex|char|character|rune)(_literal|_body|_expression|_content)?|preproc_arg|text|ERROR/,
  /** Its spaces count, but for those round a line break. */
  markup: /jsx_(element|text)/,
  /** Its children are statements or members. */
  block: [
    /program|module|source_file|\w+_unit|(statement_|indented_|colon_|switch_|match_|case_)?block|\w*declaration_list/,
    /compound_statement|statement(s|_list)|body_statement|(block|class|enum_class|constructor|interface|protocol|switch|template)_body/,
    /switch_(case|default|section|block_statement_group)|(expression|default|type)_case|(case|default)_statement|do_group|then|else|do/,
  ],
  function: [
    /(generator_|arrow_|anonymous_)?function(_expression|_declaration|_definition|_item)?|(method|constructor|init)_(declaration|definition)/,
    /(singleton_)?method|local_function_statement|secondary_constructor/,
    /(lambda|closure|anonymous_method)(_expression|_literal)?|func_literal|do_block/,
  ],
  call: /(\w+_)?call(_expression)?|\w*invocation(_expression)?|(new|object_creation)_expression|command/,
  /** It runs or gives one of its parts, by a test. */
  branch: /(if|unless|elif|elsif|else_if|conditional|ternary)(_statement|_expression|_clause|_modifier)?/,
  /** It takes the errors of the parts before it. */
  catch: /(catch|except)_(clause|block)|rescue(_modifier)?/,
  annotation: /decorator|(marker_)?annotation|attribute_(list|item|specifier|declaration)/,
  parentheses: /parenthesized_(expression|statements)/,
  import:
    /(future_)?import(_from)?(_statement|_declaration)?|(namespace_)?use_declaration|using_directive|preproc_include/,
  /** A plain name: of a variable, or after a dot of a member. */
  name: /(simple_)?identifier|variable_name|implicit_parameter/,
};

export type Role = keyof typeof KINDS;

const PATTERNS = Object.entries(KINDS).flatMap(([role, patterns]) =>
  [patterns].flat().map(({ source }) => [role as Role, new RegExp(`^(${source})$`)] as const),
);
const roleCache = new Map<string, Role | undefined>();

export function roleOfKind(kind: string): Role | undefined {
  return ensure(roleCache, kind, () => PATTERNS.find(([, pattern]) => pattern.test(kind))?.[0]);
}
