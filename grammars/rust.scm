; Rust. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes

(function_item name: (_) @name return_type: (_)? @returns body: (_) @body) @scope.function @define.function
(function_signature_item name: (_) @name return_type: (_)? @returns) @scope.function @define.function @mark.abstract
(closure_expression return_type: (_)? @returns body: (_) @body (#set! self "inherited")) @scope.function
(function_type return_type: (_)? @returns) @scope.function
[(struct_item name: (_) @name) (union_item name: (_) @name) (enum_item name: (_) @name)] @scope.class @define.class
(enum_variant name: (_) @name body: (field_declaration_list)) @scope.class @define.field
(trait_item name: (_) @name body: (_) @body) @scope.class @define.type @mark.interface
(trait_item bounds: (trait_bounds (_) @base)) @scope.class
(impl_item trait: (_)? @base type: (_) @owner) @scope.extension
(mod_item name: (_) @name body: (_) @value @scope.namespace) @define.type
[(block) (if_expression) (while_expression) (for_expression) (match_arm)] @scope.block
(type_item name: (_) @name type: (_) @value) @scope.block @define.type

; Modules and `use`. Within a list, the first name of each path is a member of the list's path.

((attribute_item (attribute (identifier) @attribute value: (_) @value @term.module))
  . (mod_item name: (_) @name !body) @define.alias
  (#eq? @attribute "path"))
(mod_item name: (_) @define.alias @term.module !body)
(extern_crate_declaration name: (_) @value alias: (_) @name) @define.alias
(use_declaration) @mark.import
(scoped_use_list
  path: (_) @of
  list: (use_list [
    (identifier) @term.member
    (use_as_clause path: (identifier) @term.member)
    (use_wildcard (identifier) @term.member)
    (scoped_use_list path: (identifier) @term.member)
    (scoped_identifier path: (identifier) @term.member)
    (scoped_identifier path: (scoped_identifier path: (identifier) @term.member))
    (scoped_identifier path: (scoped_identifier path: (scoped_identifier path: (identifier) @term.member)))
    (use_as_clause path: (scoped_identifier path: (identifier) @term.member))
    (use_wildcard (scoped_identifier path: (identifier) @term.member))
    (scoped_use_list path: (scoped_identifier path: (identifier) @term.member))
  ]))
(scoped_use_list path: [(identifier) @name (scoped_identifier name: (_) @name)] @value list: (use_list (self) @define.alias))
(use_list [(identifier) @name (scoped_identifier name: (_) @name)] @define.alias)
(use_declaration argument: (scoped_identifier name: (_) @name) @define.alias)
(use_as_clause path: (_) @value alias: (_) @name) @define.alias
(use_wildcard (_) @mark.wildcard)
[(crate) (super)] @term.module
[(scoped_identifier path: (self) @term.module) (scoped_use_list path: (self) @term.module) (scoped_type_identifier path: (self) @term.module)]

; Other definitions

(field_declaration name: (_) @name type: (_) @type) @define.field
(enum_item name: (_) @type body: (enum_variant_list (enum_variant name: (_) @name) @define.field))
(ordered_field_declaration_list . (_)? . type: (_) @type @define.field . (#set! name "0"))
[(const_item name: (_) @name type: (_) @type) (static_item name: (_) @name type: (_) @type)] @define.variable
(associated_type name: (_) @name) @define.type
(macro_definition name: (_) @name) @define.function
(self_parameter (self) @name) @define.parameter
(parameter pattern: (_) @name type: (_) @type) @define.parameter
(closure_parameters [(identifier) @name (reference_pattern (identifier) @name) (tuple_pattern) (mut_pattern)] @define.parameter)
(type_parameter name: (_) @name bounds: (trait_bounds (_) @type)?) @define.generic
(where_predicate left: (type_identifier) @define.generic bounds: (trait_bounds (_) @type))

; Patterns: each bound name takes its term from the pattern round it. A capital starts a constant or a variant.

(let_declaration pattern: (identifier) @name type: (_) @type) @define.local
(let_declaration pattern: (identifier) @name !type value: (_)? @value) @define.local
(let_declaration pattern: [(tuple_struct_pattern) (reference_pattern)] @term.either value: (_) @of)
(let_condition pattern: [(tuple_struct_pattern) (reference_pattern)] @term.either value: (_) @of)
(match_expression value: (_) @of body: (match_block (match_arm pattern: (match_pattern . (tuple_struct_pattern) @term.either))))
(for_expression pattern: [(identifier) @define.local (tuple_pattern (identifier) .) (reference_pattern)] @term.index value: (_) @of)
(tuple_struct_pattern
  type: (identifier) @wrapper
  . [(identifier) @define.local (ref_pattern (identifier) @define.local)
     (ref_pattern (mut_pattern (identifier) @define.local)) (mut_pattern (identifier) @define.local)]
  (#any-of? @wrapper "Some" "Ok")
  (#match? @define.local "^[a-z_]")) @value
(for_expression pattern: (tuple_pattern (identifier) @define.local .) @value)
(reference_pattern (identifier) @define.local) @value
(struct_pattern type: (_) @of (field_pattern name: (shorthand_field_identifier) @define.local @term.member))
(struct_pattern type: (_) @of (field_pattern name: (field_identifier) @term.member))
([
  (tuple_struct_pattern type: (_) (identifier) @define.local)
  (tuple_pattern (identifier) @define.local)
  (slice_pattern (identifier) @define.local)
  (ref_pattern (identifier) @define.local)
  (mut_pattern (identifier) @define.local)
  (captured_pattern . (identifier) @define.local)
  (field_pattern pattern: (identifier) @define.local)
  (match_pattern . (identifier) @define.local)
] (#match? @define.local "^[a-z_]"))
[(let_declaration) (let_condition)] @mark.binding

; Terms

(field_expression value: (_) @of field: (_) @member) @term.member
(scoped_identifier path: (_) @of name: (_) @member) @term.member
(scoped_type_identifier path: (_) @of name: (_) @member) @term.member
(struct_expression name: (_) @of body: (field_initializer_list (field_initializer field: (_) @term.keyword)))
(struct_expression name: (_) @of body: (field_initializer_list (shorthand_field_initializer) @term.keyword))
(call_expression
  function: [(identifier) @function (scoped_identifier) @function]
  arguments: (arguments . (_) @of .)
  (#any-of? @function "Some" "Ok" "Box::new" "Box::pin" "Arc::new" "Rc::new" "Mutex::new" "RefCell::new" "Arc::clone")) @term.either
(call_expression function: (_) @of arguments: (_) @arguments) @term.call
(macro_invocation macro: (_) @mark.call)
(index_expression . (_) @of) @term.index
(generic_type type: (_) @of type_arguments: (type_arguments (_) @argument) (#set! generic "yes")) @term.index
[(array_type element: (_) @of) (array_expression . (_)? @of)] @term.list
(type_binding type: (_) @of) @term.either
(block (_expression) @of .) @term.either
[
  (struct_expression name: (_) @of)
  (generic_function function: (_) @of)
  (generic_type_with_turbofish type: (_) @of)
  (reference_type type: (_) @of)
  (pointer_type type: (_) @of)
  (dynamic_type trait: (_) @of)
  (abstract_type trait: (_) @of)
  (bounded_type (_) @of)
  (bracketed_type (_) @of)
  (qualified_type (_) @of)
  (reference_expression value: (_) @of)
  (unary_expression (_) @of)
  (try_expression (_) @of)
  (await_expression (_) @of)
  (parenthesized_expression (_) @of)
  (type_cast_expression type: (_) @of)
  (if_expression consequence: (_) @of)
] @term.either
([(string_literal) (raw_string_literal)] @term.literal (#set! type "str"))
((primitive_type) @term.literal (#set! type "text"))
[(identifier) (type_identifier) (self)] @term.name

(call_expression function: (_) @of arguments: (arguments (closure_expression) @expect.argument) @arguments)
(closure_expression body: (_) @expect.result)

; Marks

(assignment_expression left: (_) @mark.write)
(compound_assignment_expr left: (_) @mark.write)
[(line_comment) (block_comment)] @mark.comment
(attribute_item) @mark.decorator
[(attribute (identifier) @mark.builtin) (attribute arguments: (token_tree (identifier) @mark.builtin)) (lifetime (identifier) @mark.builtin)]
((attribute_item) @attribute . (attribute_item)* . [(function_item) (mod_item)] @mark.test
  (#match? @attribute "^#\\[([\\w:]*test\\b|cfg\\((all\\()?test\\b)"))

; Names in attributes and format strings

(attribute (identifier) @attribute arguments: (_) @mark.quoted
  (#any-of? @attribute "serde" "cfg_attr" "schemars")
  (#set! names "\\b(default|(de)?serialize_with|schema_with|skip_serializing_if|getter|(try_)?from|into|remote)\\s*=\\s*\"(?:(?<module>crate|super|self)::)?(?<path>\\w+(::\\w+)*)"))
(attribute (identifier) @attribute arguments: (_) @mark.quoted
  (#any-of? @attribute "serde" "cfg_attr")
  (#set! names "\\bwith\\s*=\\s*\"(?:(?<module>crate|super|self)::)?(?<path>\\w+(::\\w+)*)") (#set! members "serialize deserialize"))
(attribute (identifier) @attribute arguments: (_) @mark.quoted
  (#any-of? @attribute "validate" "garde")
  (#set! names "\\b(custom|function|regex|path)\\s*=\\s*[\"*]*(?:(?<module>crate|super|self)::)?(?<path>\\w+(::\\w+)*)"))
; Most of clap's strings are data, and what is not quoted is code.
(attribute (identifier) @attribute arguments: (_) @mark.quoted
  (#any-of? @attribute "arg" "clap" "command" "structopt")
  (#set! names "(?:\\b(try_from_str|from_str|validator)\\s*=\\s*\"|=\\s*&?(?=[A-Za-z_]))(?:(?<module>crate|super|self)::)?(?<path>\\w+(::\\w+)*)|\"(\\\\.|[^\"\\\\])*\""))
; A named argument hides the name that it has.
([
  (call_expression function: [(identifier) @macro (scoped_identifier name: (_) @macro)] arguments: (arguments) @mark.quoted)
  (macro_invocation macro: (_) @macro (token_tree) @mark.quoted)
]
  (#match? @macro "^(format(_args)?|e?print(ln)?|write(ln)?|panic|todo|unreachable|unimplemented|(debug_)?assert(_eq|_ne)?|anyhow|bail|ensure|trace|debug|info|warn|error)$")
  (#set! names "\\{\\{|\\{(?<path>[A-Za-z_]\\w*)(?=[}:])(?![^]*,\\s*\\k<path>\\s*=[^=])"))
