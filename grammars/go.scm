; Go. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes

(function_declaration name: (_) @name result: (_)? @returns body: (_)? @body) @scope.function @define.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name
  result: (_)? @returns
  body: (_)? @body) @scope.function @define.function
(method_elem name: (_) @name result: (_)? @returns) @scope.function @define.function @mark.abstract
(func_literal result: (_)? @returns body: (_) @body) @scope.function
(function_type result: (_)? @returns) @scope.function

; A named type has methods whatever it is made of, so the declaration is the scope.
(type_spec name: (_) @name type: (interface_type)) @scope.class @define.type @mark.interface
(type_spec name: (_) @name) @scope.class @define.class
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base)))) @scope.class
(type_spec type: (interface_type (type_elem . (_) @base .))) @scope.class
(type_spec type: [(slice_type) (map_type) (array_type) (function_type)] @base) @scope.class
(type_alias name: (_) @name type: (_) @value) @define.type
[
  (field_declaration type: (struct_type) @scope.class)
  (slice_type element: (struct_type) @scope.class)
  (map_type value: (struct_type) @scope.class)
  (composite_literal type: (struct_type) @scope.class)
  (var_spec type: (struct_type) @scope.class)
]
[
  (block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
  (expression_case) (type_case) (communication_case)
] @scope.block

; Imports

(import_spec path: (_) @term.module) @mark.import
(import_spec name: (dot) path: (_) @mark.wildcard)
(import_spec name: (package_identifier) @name path: (_) @value) @define.alias
(import_spec !name path: (_) @name @value (#set! name-pattern "(?:go-)?([\\w]+)(?:-go)?(?:[./]v\\d+)?$")) @define.alias

; Other definitions

(method_declaration receiver: (parameter_list (parameter_declaration name: (_) @define.local type: (_) @type)))
(_ result: (parameter_list (parameter_declaration name: (_) @define.local type: (_) @type)))
(_ parameters: (parameter_list (parameter_declaration name: (_) @define.parameter type: (_) @type)))
(_ parameters: (parameter_list (parameter_declaration !name type: (_) @type) @define.parameter))
(variadic_parameter_declaration name: (_)? @name type: (_) @of) @define.parameter @term.list @mark.rest
(type_parameter_declaration name: (_) @define.generic type: (_) @type)
(field_declaration . name: (_) @name type: (_) @type) @define.field
(field_declaration (_) name: (_) @define.field type: (_) @type)
(field_declaration
  !name
  type: [(type_identifier) @name (qualified_type name: (_) @name) (generic_type type: (type_identifier) @name)] @type) @define.field @mark.embedded
(const_spec . name: (_) @name type: (_)? @type value: (expression_list . (_) @value)?) @define.variable
; A variable declared as an interface has only its methods, whatever it starts as.
(var_spec . name: (_) @name type: (_) @type) @define.variable
(var_spec . name: (_) @name !type value: (expression_list . (_) @value)) @define.variable
[(const_spec (_) name: (identifier) @define.variable) (var_spec (_) name: (identifier) @define.variable type: (_)? @type)]
(short_var_declaration left: (expression_list . (identifier) @define.local) right: (expression_list . (_) @value))
(short_var_declaration left: (expression_list (identifier) @define.local))
(range_clause left: (expression_list (_) . (identifier) @define.local @term.index) ":=" right: (_) @of)
(range_clause left: (expression_list (identifier) @define.local) ":=")
(receive_statement left: (expression_list (identifier) @define.local) ":=")
(type_switch_statement alias: (expression_list (identifier) @define.local) (type_case type: (_) @type))
(type_switch_statement alias: (expression_list (identifier) @define.local))
[(short_var_declaration) (range_clause) (var_spec)] @mark.binding

; Terms

(selector_expression operand: (_) @of field: (_) @member) @term.member
(qualified_type package: (_) @of name: (_) @member) @term.member
(composite_literal
  type: [(type_identifier) (qualified_type) (generic_type) (struct_type)] @of
  body: (literal_value (keyed_element key: (literal_element (identifier) @term.keyword))))
(composite_literal
  type: [(slice_type element: (_) @of) (array_type element: (_) @of)]
  body: (literal_value (literal_element (literal_value (keyed_element key: (literal_element (identifier) @term.keyword))))))
(composite_literal
  type: (map_type value: (_) @of)
  body: (literal_value (keyed_element value: (literal_element (literal_value (keyed_element key: (literal_element (identifier) @term.keyword)))))))
(call_expression
  function: (identifier) @function
  arguments: (argument_list . (_) @of)
  (#any-of? @function "new" "make" "append")) @term.either
(call_expression
  function: (selector_expression field: (_) @function)
  arguments: (argument_list . (_) @of)
  (#eq? @function "OnceValue")) @term.either
(call_expression function: (_) @of arguments: (_) @arguments) @term.call
(index_expression operand: (_) @of) @term.index
(generic_type type: (_) @of type_arguments: (type_arguments (_) @argument)) @term.index
[(slice_type element: (_) @of) (array_type element: (_) @of) (map_type value: (_) @of)] @term.list
(_ result: (parameter_list . (parameter_declaration type: (_) @of)) @term.either)
[
  (composite_literal type: (_) @of)
  (pointer_type (_) @of)
  (channel_type value: (_) @of)
  (type_elem (_) @of)
  (type_constraint (_) @of)
  (unary_expression operand: (_) @of)
  (parenthesized_expression (_) @of)
  (parenthesized_type (_) @of)
  (slice_expression operand: (_) @of)
  (type_assertion_expression type: (_) @of)
  (type_conversion_expression type: (_) @of)
] @term.either
[(interpreted_string_literal) (raw_string_literal)] @term.literal
[(identifier) (type_identifier)] @term.name
(qualified_type package: (_) @term.name)

; Marks

(assignment_statement left: (expression_list (_) @mark.write))
[(inc_statement (_) @mark.write) (dec_statement (_) @mark.write)]
(variadic_argument) @mark.spread
; `f(g())` passes on all that g returns.
(argument_list . (call_expression) @mark.spread .)
(comment) @mark.comment
