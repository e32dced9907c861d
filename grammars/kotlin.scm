; Kotlin. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes. A companion opens none, so that its members are its class's.

(function_declaration name: (_) @name (function_body)? @body) @scope.function @define.function
(function_declaration [(user_type) (nullable_type)] @owner . name: (_)) @scope.function
(function_declaration (function_value_parameters) . [(user_type) (nullable_type) (function_type)] @returns) @scope.function
(function_declaration [(function_value_parameters) (user_type) (nullable_type) (function_type)] .) @mark.abstract
(function_body "=" (_) @expect.result)
(secondary_constructor "constructor" @name (block)? @body) @scope.function @define.function
(source_file
  (property_declaration
    [(user_type) (nullable_type)] @owner
    .
    (variable_declaration . (identifier) @name (_)? @returns)) @scope.function @define.function @mark.getter)
[(getter) (setter) (anonymous_initializer)] @scope.function
([(lambda_literal) (anonymous_function)] @scope.function (#set! self "inherited"))
(function_type (function_type_parameters) . (_) @returns) @scope.function

(class_declaration "interface" name: (_) @name) @define.type @mark.interface
(class_declaration name: (_) @name [(class_body) (enum_class_body)]? @body) @scope.class @define.class
(object_declaration name: (_) @name (class_body)? @body) @scope.class @define.class
(object_literal) @scope.class
[
  (class_declaration (delegation_specifiers (delegation_specifier) @base))
  (object_declaration (delegation_specifiers (delegation_specifier) @base))
  (object_literal (delegation_specifiers (delegation_specifier) @base))
] @scope.class
(delegation_specifier [(user_type) @of @mark.outside (_ . (user_type) @of @mark.outside)]) @term.either
(class_declaration name: (_) @base (enum_class_body (enum_entry (class_body) @scope.class)))
(class_declaration (modifiers (_) @keyword) (#any-of? @keyword "abstract" "sealed")) @mark.abstract
[(block) (for_statement) (catch_block) (when_expression)] @scope.block

; Imports

[(import) (package_header)] @mark.import
(import (qualified_identifier (identifier) @mark.wildcard .) "*")
(import (qualified_identifier (identifier) @value .) (identifier) @name) @define.alias
((import (qualified_identifier (identifier) @name @value .) .) @define.alias (#not-match? @define.alias "[*]"))

; Other definitions

(type_alias type: (_) @name "=" (_) @value) @define.type
(class_declaration name: (_) @value (class_body (companion_object "companion" @define.alias (#set! name "Companion"))))
(class_declaration name: (_) @value (class_body (companion_object name: (_) @define.alias)))
(class_declaration name: (_) @type (enum_class_body (enum_entry (identifier) @name) @define.field))
(class_parameter ["val" "var"] (identifier) @name ":" . (_) @type) @define.field
(class_parameter (identifier) @name ":" . (_) @type) @define.local
(property_declaration (variable_declaration (identifier) @name ":" . (_) @type)) @define.variable
(property_declaration (variable_declaration . (identifier) @name .) "=" . (_) @value) @define.variable
(property_declaration (variable_declaration . (identifier) @name .) (getter (function_body "=" (_) @value))) @define.variable
(property_declaration
  (variable_declaration . (identifier) @name .)
  (property_delegate (call_expression . (identifier) @function (annotated_lambda (lambda_literal (_) @value .))))
  (#eq? @function "lazy")) @define.variable
(property_declaration (variable_declaration (identifier) @name)) @define.variable
(parameter . (identifier) @name . (_) @type) @define.parameter
(function_value_parameters (parameter) @mark.optional . "=")
(function_value_parameters (parameter_modifiers) @keyword . (parameter) @mark.rest (#match? @keyword "vararg"))
(function_type_parameters [(user_type) (nullable_type)] @define.parameter)
(lambda_parameters (variable_declaration . (identifier) @name (_)? @type) @define.parameter)
((lambda_literal "{" @define.parameter) @lambda (#not-match? @lambda "^[{][\\w\\s,:()<>?.]*->") (#set! name "it"))
(setter (identifier) @define.parameter)
(type_parameter (identifier) @name (user_type)? @type) @define.generic
(for_statement (variable_declaration . (identifier) @name) @define.local @term.index . (_) @of)
(when_subject (variable_declaration . (identifier) @name) @define.local . (_) @value)
(multi_variable_declaration (variable_declaration . (identifier) @name (_)? @type) @define.local)
(catch_block (identifier) @define.local . (_) @type)
(block (property_declaration) @mark.binding)
(lambda_literal (property_declaration) @mark.binding)

; Terms

(navigation_expression . (_) @of (identifier) @member .) @term.member
(qualified_identifier (identifier) @of . (identifier) @term.member)
(user_type (identifier) @of . (identifier) @term.member)
(user_type (identifier) @of . (type_arguments (_) @argument) . (#set! generic "yes")) @term.index
(user_type (identifier) @of .) @term.either
; `f(a) { }` is one call, which the grammar reads as two. The lambda is one more argument.
(call_expression . (call_expression (value_arguments) @mark.block) @of . (annotated_lambda)) @term.either
(annotated_lambda) @mark.block
(call_expression . (_) @of [(value_arguments) (annotated_lambda)] @arguments) @term.call
(infix_expression . (_) @of . (identifier) @term.member @mark.call . (_) .)
(infix_expression . (_) . (identifier) @of . (_) .) @term.call
(constructor_delegation_call ["this" "super"] @of (value_arguments) @arguments (#set! member "constructor")) @term.member @mark.call
(call_expression . (_) @of (value_arguments (value_argument . (identifier) @member "=") @term.keyword))
(constructor_invocation (user_type) @of (value_arguments (value_argument . (identifier) @member "=") @term.keyword))
(value_argument . (identifier) @member "=") @term.keyword
(index_expression . (_) @of) @term.index
(binary_expression left: (_) @of "?:") @term.either
[
  (value_argument (_) @of .)
  (this_expression "this" @of)
  (this_expression (identifier) @of)
  (super_expression "super" @of)
  (parenthesized_expression (_) @of)
  (unary_expression argument: (_) @of "!!")
  (as_expression right: (_) @of)
  (nullable_type (_) @of)
  (parenthesized_type (_) @of)
  (type_projection (_) @of .)
] @term.either
([(string_literal) (multiline_string_literal)] @term.literal (#set! type "String"))
((number_literal) @term.literal (#set! type "Int"))
((character_literal) @term.literal (#set! type "Char"))
((identifier) @term.literal (#any-of? @term.literal "true" "false") (#set! type "Boolean"))
[(identifier) "this" "super"] @term.name

(call_expression . (_) @of (annotated_lambda (lambda_literal) @expect.argument) @arguments)

; Marks

(class_declaration (primary_constructor)) @mark.record
(class_parameter) @mark.component
(class_parameter "=") @mark.optional
(class_parameter (modifiers (_) @keyword) (#eq? @keyword "vararg")) @mark.rest
(function_declaration (modifiers (visibility_modifier) @keyword) (#eq? @keyword "private")) @mark.hidden
(assignment left: (_) @mark.write)
(callable_reference (identifier) @mark.call .)
(value_argument (spread_expression)) @mark.spread
(return_expression label: (_) @mark.builtin)
(source_file (_ (modifiers (visibility_modifier) @keyword) (#eq? @keyword "private")) @mark.private)
; The grammar may read the annotation of a top-level function as a statement.
(source_file (annotated_expression) @mark.decorator)
[(line_comment) (block_comment)] @mark.comment

; Names in strings

(constructor_invocation
  (user_type) @annotation
  (value_arguments) @mark.quoted
  (#match? @annotation "\\b(MethodSource|FieldSource)$")
  (#set! names "\"(?<path>[\\w.$#]+)[\"(]") (#set! usage "call"))
