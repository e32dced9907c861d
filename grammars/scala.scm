; Scala. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes. A package object opens none, so that its members are its package's.

(function_definition name: (_) @name return_type: (_)? @returns body: (_) @body @expect.result) @scope.function @define.function
(function_declaration name: (_) @name return_type: (_)? @returns) @scope.function @define.function @mark.abstract
[(function_definition !parameters) (function_declaration !parameters)] @mark.getter
((lambda_expression) @scope.function (#set! self "inherited"))
(function_type return_type: (_) @returns) @scope.function
(extension_definition parameters: (parameters . (parameter type: (_) @owner))) @scope.extension

[
  (class_definition name: (_) @name body: (_)? @body)
  (object_definition name: (_) @name body: (_)? @body)
  (enum_definition name: (_) @name body: (_)? @body)
  (full_enum_case name: (_) @name)
] @scope.class @define.class
(trait_definition name: (_) @name body: (_)? @body) @scope.class @define.type @mark.interface
[
  (class_definition extend: (extends_clause type: (_) @base @mark.outside))
  (object_definition extend: (extends_clause type: (_) @base @mark.outside))
  (trait_definition extend: (extends_clause type: (_) @base @mark.outside))
  (enum_definition extend: (extends_clause type: (_) @base @mark.outside))
] @scope.class
(instance_expression . (_) @base (template_body) @scope.class @of) @term.either
(given_definition return_type: (_) @base body: (with_template_body) @scope.class)
(class_definition (modifiers "abstract")) @mark.abstract
[(block) (indented_block) (case_clause) (for_expression)] @scope.block

; Imports

(import_declaration) @mark.import
(package_identifier (identifier) @mark.builtin)
(package_object name: (_) @mark.builtin)
(import_declaration (identifier) @of . "." . (identifier) @term.member)
(import_declaration (identifier) @mark.wildcard . [(namespace_wildcard) (namespace_selectors (namespace_wildcard))])
(import_declaration "." . (identifier) @define.alias .)
(import_declaration "." . (identifier) @define.alias . ",")
(import_declaration (identifier) @of . (namespace_selectors (identifier) @term.member @define.alias))
(import_declaration (identifier) @of . (namespace_selectors (_ name: (_) @term.member @value alias: (identifier) @define.alias)))
(import_declaration (identifier) @of . (as_renamed_identifier name: (_) @term.member @value alias: (identifier) @define.alias))

; Other definitions

(type_definition name: (_) @name type: (_)? @value) @define.type
(val_definition pattern: (identifier) @name type: (_) @type) @define.variable
(var_definition pattern: (identifier) @name type: (_) @type) @define.variable
(val_definition pattern: (identifier) @name !type value: (_) @value) @define.variable
(var_definition pattern: (identifier) @name !type value: (_) @value) @define.variable
[(val_declaration name: (_) @name type: (_) @type) (var_declaration name: (_) @name type: (_) @type)] @define.variable @mark.abstract
(given_definition name: (_) @name return_type: (_) @type) @define.variable
(class_parameter name: (_) @name type: (_) @type) @define.field
(enum_definition name: (_) @type body: (enum_body (enum_case_definitions (simple_enum_case name: (_) @name) @define.field)))
(extension_definition parameters: (parameters (parameter name: (_) @name type: (_) @type) @define.generic))
(parameter name: (_) @name type: (_) @type) @define.parameter
(parameter default_value: (_)) @mark.optional
(parameter type: (repeated_parameter_type)) @mark.rest
; A call is matched with the first list of parameters only.
[
  (function_definition (parameters) (parameters (parameter) @mark.optional))
  (function_declaration (parameters) (parameters (parameter) @mark.optional))
  (parameters ["implicit" "using"] (parameter) @mark.optional)
]
(lambda_expression parameters: (identifier) @define.parameter)
(binding name: (_) @name type: (_)? @type) @define.parameter
(parameter_types (_) @type @define.parameter @mark.embedded @name)
(type_parameters name: (identifier) @define.generic)
(type_parameters name: (identifier) @define.generic . bound: (upper_bound type: (_) @type))
[(covariant_type_parameter name: (_) @define.generic) (contravariant_type_parameter name: (_) @define.generic)]
(self_type . (identifier) @define.generic)
(enumerator . (identifier) @define.local @term.index "<-" (_) @of)
(enumerator . (identifier) @define.local "=" (_) @value)
(typed_pattern pattern: (identifier) @define.local type: (_) @type)
(capture_pattern name: (identifier) @define.local)
; In a pattern, a capitalised name is a constant and any other binds.
([
  (case_clause pattern: (identifier) @define.local)
  (case_class_pattern pattern: (identifier) @define.local)
  (tuple_pattern (identifier) @define.local)
  (infix_pattern [left: (identifier) right: (identifier)] @define.local)
] (#match? @define.local "^[a-z]"))
(call_expression
  function: (call_expression function: (identifier) @function arguments: (arguments . (string) @name))
  arguments: (block)
  (#any-of? @function "test" "it" "describe" "property")) @define.test

; Terms

(field_expression value: (_) @of field: (_) @member) @term.member
[(stable_type_identifier . (_) @of (_) @member .) (stable_identifier . (_) @of (_) @member .)] @term.member
(call_expression function: (_) @of arguments: (arguments (assignment_expression left: (identifier) @member) @term.keyword))
(instance_expression . (_) @of arguments: (arguments (assignment_expression left: (identifier) @member) @term.keyword))
(call_expression function: (_) @of arguments: (arguments) @arguments) @term.call
(call_expression function: (_) @of arguments: [(block) (case_block) (colon_argument)]) @term.call
(instance_expression . (_) @of arguments: (_)? @arguments) @term.call
(infix_expression left: (_) @of operator: (_) @term.member)
(infix_expression operator: (_) @of) @term.call
(generic_type type: (_) @of type_arguments: (type_arguments (_) @argument) (#set! generic "yes")) @term.index
(repeated_parameter_type type: (_) @of) @term.list
(if_expression [consequence: (_) alternative: (_)] @of) @term.either
[
  (generic_function function: (_) @of)
  (parenthesized_expression (_) @of)
  (lazy_parameter_type type: (_) @of)
  (compound_type (_) @of)
  (block (_) @of .)
  (indented_block (_) @of .)
] @term.either
((string) @term.literal (#set! type "String"))
((interpolated_string_expression) @term.literal (#set! type "String"))
((integer_literal) @term.literal (#set! type "Int"))
((boolean_literal) @term.literal (#set! type "Boolean"))
[(identifier) (type_identifier)] @term.name

(call_expression function: (_) @of arguments: [(arguments (lambda_expression) @expect.argument) (block (lambda_expression) @expect.argument)] @arguments)

; Marks

(class_definition (class_parameters)) @mark.record
(class_parameter) @mark.component
[
  (class_parameter default_value: (_)) @mark.optional
  (class_definition (class_parameters) (class_parameters (class_parameter) @mark.optional))
  (class_parameters ["implicit" "using"] (class_parameter) @mark.optional)
]
(class_parameter type: (repeated_parameter_type)) @mark.rest
(function_definition (modifiers (access_modifier) @keyword) (#eq? @keyword "private")) @mark.hidden
(assignment_expression left: (_) @mark.write)
(ascription_expression (repeated_parameter_type)) @mark.spread
[(comment) (block_comment)] @mark.comment
