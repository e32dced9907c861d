; TypeScript and JavaScript. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes

(arrow_function return_type: (_)? @returns body: (_) @body (#set! self "inherited")) @scope.function
(function_declaration name: (_) @name return_type: (_)? @returns body: (_) @body) @scope.function @define.function
(generator_function_declaration name: (_) @name body: (_) @body) @scope.function @define.function
(function_expression return_type: (_)? @returns body: (_) @body) @scope.function
(generator_function body: (_) @body) @scope.function
(method_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @scope.function @define.function
(function_signature name: (_) @name return_type: (_)? @returns) @scope.function @define.function
(method_signature name: (_) @name return_type: (_)? @returns) @scope.function @define.function
(abstract_method_signature name: (_) @name return_type: (_)? @returns) @scope.function @define.function
(call_signature return_type: (_)? @returns (#set! name "()")) @scope.function @define.field
(function_type return_type: (_) @returns) @scope.function
(method_definition "get") @mark.getter

(class_declaration name: (_) @name body: (_) @body) @scope.class @define.class
(abstract_class_declaration name: (_) @name body: (_) @body) @scope.class @define.class
(class body: (_) @body) @scope.class
(_ (class_heritage [(extends_clause value: (_) @base) (implements_clause (_) @base)])) @scope.class
(interface_declaration name: (_) @name body: (_) @body) @scope.class @define.type
(interface_declaration (extends_type_clause type: (_) @base)) @scope.class
(enum_declaration name: (_) @name) @scope.class @define.type
(object_type) @scope.class
(object) @scope.object
(internal_module name: (_) @name body: (_) @value @scope.namespace) @define.type
[(statement_block) (switch_body) (for_statement) (for_in_statement) (catch_clause)] @scope.block
(type_alias_declaration name: (_) @name value: (_) @value) @scope.block @define.type

; Imports and exports

(import_statement source: (_) @term.module) @mark.import
(export_statement source: (_) @term.module) @mark.import
(program (export_statement) @mark.exported)
(export_statement "default" declaration: (_) @mark.private)
(export_statement "*" source: (_) @mark.reexport)
(import_require_clause (identifier) @name source: (_) @term.module @value) @define.alias
(call_expression function: (import) arguments: (arguments . (string) @source)) @term.module
(call_expression
  function: (identifier) @function
  arguments: (arguments . (string) @source)
  (#eq? @function "require")) @term.module
(import_statement (import_clause (identifier) @define.alias @term.member) source: (_) @of (#set! member "default"))
(import_statement (import_clause (namespace_import (identifier) @define.alias)) source: (_) @value)
(import_statement (import_clause (named_imports (import_specifier name: (_) @member) @term.member)) source: (_) @of)
(import_specifier [name: (_) alias: (_)] @name .) @define.alias
(export_statement (export_clause (export_specifier name: (_) @member) @term.member) source: (_) @of)
(export_statement (export_clause (export_specifier name: (_) @of) @term.either) !source)
(export_specifier [name: (_) alias: (_)] @name .) @define.export
(export_statement (namespace_export (_) @define.export) source: (_) @value)
(export_statement "default" [value: (_) @value declaration: (_ name: (_) @value)] (#set! name "default")) @define.export
(export_statement "=" (_) @value (#set! name "default")) @define.export
(assignment_expression
  left: (member_expression) @target
  right: (_) @value
  (#eq? @target "module.exports")
  (#set! name "default")) @define.export
(assignment_expression
  left: (member_expression object: (_) @target property: (_) @name)
  right: (_) @value
  (#any-of? @target "exports" "module.exports")) @define.export

; Other definitions

(variable_declarator name: (identifier) @name type: (_)? @type value: (_)? @value) @define.variable
(variable_declaration (variable_declarator name: (identifier)) @define.variable (#set! scope "function"))
[(function_expression name: (_) @define.local) (generator_function name: (_) @define.local)]
(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value) @define.variable
(property_signature name: (_) @name type: (_)? @type) @define.variable
(enum_body name: (_) @define.variable)
(enum_assignment name: (_) @name) @define.variable
(pair key: [(property_identifier) (string)] @name value: (_) @value) @define.variable
(shorthand_property_identifier) @define.variable @term.shorthand
(assignment_expression left: (member_expression object: (this) property: (_) @name) right: (_) @value) @define.attribute
(program
  (expression_statement
    (assignment_expression
      left: (member_expression property: (_) @name)
      right: [(function_expression) (arrow_function)] @value) @define.extension))
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @define.attribute type: (_)? @type)
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @define.attribute type: (_)? @type)
(required_parameter pattern: (_) @name type: (_)? @type value: (_)? @value) @define.parameter
(optional_parameter pattern: (_) @name type: (_)? @type) @define.parameter
(arrow_function parameter: (_) @define.parameter)
(type_parameter name: (_) @name constraint: (constraint (_) @type)?) @define.generic
[(infer_type . (type_identifier) @define.generic) (mapped_type_clause name: (_) @define.generic)]
(call_expression
  function: [
    (identifier) @function
    (member_expression object: (identifier) @function)
    (call_expression function: (member_expression object: (identifier) @function))
  ]
  arguments: (arguments . [(string) (template_string)] @name [(arrow_function) (function_expression)] @value)
  (#any-of? @function "describe" "it" "test" "suite" "context" "specify" "bench")) @define.test

; Destructuring and loops: each bound name takes its term from the pattern round it

(variable_declarator name: [(object_pattern) (array_pattern)] @term.either value: (_) @of)
(required_parameter pattern: [(object_pattern) (array_pattern)] @term.either type: (_) @of)
(object_pattern (shorthand_property_identifier_pattern) @define.variable @term.member) @of
(object_pattern (object_assignment_pattern left: (_) @define.variable @term.member)) @of
(object_pattern (pair_pattern key: (_) @member value: (_) @term.member)) @of
(pair_pattern value: (identifier) @define.variable)
(array_pattern (identifier) @define.variable @term.index) @of
(assignment_pattern left: (identifier) @define.variable)
(rest_pattern (identifier) @define.variable)
(for_in_statement left: (_) @term.index "of" right: (_) @of)
(for_in_statement kind: _ left: (identifier) @define.variable)
(catch_clause parameter: (identifier) @define.variable)

; Terms

(call_expression function: (super) @of (#set! member "constructor")) @term.member @mark.call
(member_expression object: (_) @of property: (_) @member) @term.member
(nested_type_identifier module: (_) @of name: (_) @member) @term.member
(lookup_type . (_) @of (literal_type (string) @member)) @term.member
(call_expression function: (_) @of arguments: (_) @arguments) @term.call
(new_expression constructor: (_) @of type_arguments: (type_arguments (_) @argument .)? arguments: (_)? @arguments) @term.call
(subscript_expression object: (_) @of) @term.index
(generic_type name: (_) @of type_arguments: (type_arguments (_) @argument)) @term.index
(array_type (_) @of) @term.list
(array . (_)? @of) @term.list
(as_expression (_) @of .) @term.either
(ternary_expression [consequence: (_) alternative: (_)] @of) @term.either
(binary_expression operator: ["||" "??" "&&"] right: (_) @of) @term.either
(binary_expression left: (_) @of operator: ["||" "??"]) @term.either
(assignment_expression right: (_) @of) @term.either
(satisfies_expression . (_) @of) @term.either
[
  (parenthesized_expression (_) @of)
  (await_expression (_) @of)
  (non_null_expression (_) @of)
  (type_annotation (_) @of)
  (parenthesized_type (_) @of)
  (readonly_type (_) @of)
  (type_query (_) @of)
  (union_type (_) @of)
  (intersection_type (_) @of)
] @term.either
[(string) (template_string) (regex)] @term.literal
(predefined_type ["string" "number" "boolean"]) @term.literal
[(identifier) (type_identifier) (this) (this_type) (super)] @term.name

; The type that a place asks of the function or object written there

(variable_declarator type: (_) @of value: (_) @expect.type)
(public_field_definition type: (_) @of value: (_) @expect.type)
(assignment_expression left: (_) @of right: [(object) (arrow_function) (function_expression)] @expect.type)
(as_expression . (object) @expect.type (_) @of .)
(satisfies_expression . (_) @expect.type (_) @of .)
(object (pair key: (_) @member value: [(object) (array) (arrow_function) (function_expression)] @expect.member)) @of
(object (method_definition name: (_) @member) @expect.member) @of
(array (object) @expect.item) @of
(call_expression
  function: (_) @of
  arguments: (arguments [(object) (array) (arrow_function) (function_expression)] @expect.argument) @arguments)
(new_expression
  constructor: (_) @of
  arguments: (arguments [(object) (array) (arrow_function) (function_expression)] @expect.argument) @arguments)
(return_statement (_) @expect.result)
(arrow_function body: (expression) @expect.result)

; Marks

[(optional_parameter) (required_parameter value: (_))] @mark.optional
(required_parameter pattern: (rest_pattern)) @mark.rest
[(spread_element) (template_string)] @mark.spread
[(method_signature) (abstract_method_signature) (abstract_class_declaration)] @mark.abstract
(property_signature type: (type_annotation (function_type))) @mark.abstract
[(method_signature "?") (abstract_method_signature "?") (property_signature "?")] @mark.optional
(method_definition (accessibility_modifier "private")) @mark.hidden
(interface_declaration) @mark.interface
(assignment_expression left: (_) @mark.write)
(augmented_assignment_expression left: (_) @mark.write)
(update_expression argument: (_) @mark.write)
(decorator [(identifier) (member_expression)] @mark.call)
(tuple_type (_ name: (identifier) @mark.builtin))
(decorator) @mark.decorator
(comment) @mark.comment
(export_statement declaration: (_) @of) @mark.wrapper
(lexical_declaration . (variable_declarator) @of) @mark.wrapper
(variable_declaration . (variable_declarator) @of) @mark.wrapper
(ambient_declaration (_) @of) @mark.wrapper
