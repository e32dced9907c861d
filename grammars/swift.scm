; Swift. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes

(function_declaration "func" . _ @name body: (_) @body) @scope.function @define.function
(protocol_function_declaration "func" . _ @name) @scope.function @define.function @mark.abstract
[(function_declaration "->" . (_) @returns) (protocol_function_declaration "->" . (_) @returns)] @scope.function
(init_declaration "init" @name body: (_)? @body) @scope.function @define.function
(init_declaration !body) @mark.abstract
(deinit_declaration "deinit" @name body: (_) @body) @scope.function @define.function
(subscript_declaration "subscript" @name (computed_property) @body) @scope.function @define.function
((function_declaration) @mark.test (#match? @mark.test "^@Test\\b|^[^({]*func test[A-Z_]"))
(property_declaration [(computed_property) (willset_didset_block)] @scope.function)
((lambda_literal) @scope.function (#set! self "inherited"))

(class_declaration "extension" (user_type) @owner) @scope.extension
(class_declaration "extension" (inheritance_specifier inherits_from: (_) @base)) @scope.extension
(class_declaration name: (type_identifier) @name body: (_) @body) @scope.class @define.class
(class_declaration name: (type_identifier) (inheritance_specifier inherits_from: (_) @base)) @scope.class
(protocol_declaration name: (_) @name body: (_) @body) @scope.class @define.type @mark.interface
(protocol_declaration (inheritance_specifier inherits_from: (_) @base)) @scope.class
[(class_declaration name: (_) @mark.outside) (inheritance_specifier) @mark.outside]
[(if_statement) (for_statement) (while_statement) (switch_entry) (catch_block) (do_statement)] @scope.block

; Imports

(import_declaration (identifier . (simple_identifier) @term.module @mark.wildcard)) @mark.import

; Other definitions

(typealias_declaration (type_identifier) @name "=" . (_) @value) @define.type
(associatedtype_declaration (type_identifier) @name) @define.type @mark.abstract
(property_declaration (pattern . (simple_identifier) @name .) (type_annotation (_) @type)?) @define.variable
(property_declaration (pattern . (simple_identifier) .) value: (_) @value) @define.variable
(protocol_property_declaration (pattern (simple_identifier) @name) (type_annotation (_) @type)) @define.field @mark.abstract
(class_declaration name: (type_identifier) @type body: (enum_class_body (enum_entry name: (simple_identifier) @define.field)))
(parameter (simple_identifier) @name . ":" (_) @type .) @define.parameter
(parameter "...") @mark.rest
((parameter) @mark.optional . "=")
(lambda_parameter . (simple_identifier) @name (user_type)? @type) @define.parameter
(type_parameter . (type_identifier) @name (user_type)? @type) @define.generic
(for_statement item: (pattern . (simple_identifier) @define.local @term.index .) collection: (_) @of)
; `if let x` with no value keeps the x that it unwraps.
; The parent is left open because naming `guard_statement` makes the query take seconds to compile.
(_ (value_binding_pattern) . (simple_identifier) @define.local @mark.binding . "=" . (_) @value (#not-eq? @define.local @value))
((guard_statement) @mark.binding (#match? @mark.binding "^guard [^,{]*else"))
(pattern (value_binding_pattern) . (simple_identifier) @define.local)
(pattern (pattern . (simple_identifier) @define.local .))
(statements (property_declaration) @mark.binding)
(source_file (_ (modifiers (visibility_modifier) @visibility) (#any-of? @visibility "private" "fileprivate")) @mark.private)

; Terms

(navigation_expression target: (_) @of suffix: (navigation_suffix (simple_identifier) @member)) @term.member
; The type in `.name` comes from its place, so the member is guessed.
(prefix_expression "." (simple_identifier) @member) @term.member
(pattern "." . (simple_identifier) @term.member)
(user_type (type_identifier) @of . (type_identifier) @term.member)
(user_type (type_identifier) @of . (type_arguments (_) @argument) . (#set! generic "yes")) @term.index
(user_type (type_identifier) @of .) @term.either
(call_expression . (_) @of (call_suffix (value_arguments "["))) @term.index
(call_expression . (_) @of (call_suffix (value_arguments)? @arguments)) @term.call
(constructor_expression constructed_type: (_) @of (constructor_suffix (value_arguments) @arguments)) @term.call
(call_expression
  . (simple_identifier) @of
  (call_suffix (value_arguments (value_argument (value_argument_label (simple_identifier) @term.keyword))))
  (#match? @of "^[A-Z]"))
[(array_type (_) @of) (dictionary_type (_) @of .) (array_literal . (_) @of)] @term.list
[
  (optional_type wrapped: (_) @of)
  (opaque_type (_) @of)
  (existential_type (_) @of)
  (metatype (_) @of)
  (protocol_composition_type (_) @of)
  (try_expression expr: (_) @of)
  (await_expression (_) @of)
  (as_expression (_) @of .)
  (postfix_expression target: (_) @of)
  (nil_coalescing_expression (_) @of)
  (tuple_expression . (_) @of .)
  (value_argument value: (_) @of)
  (directly_assignable_expression (_) @of)
] @term.either
((line_string_literal) @term.literal (#set! type "String"))
((integer_literal) @term.literal (#set! type "Int"))
((boolean_literal) @term.literal (#set! type "Bool"))
; Labels name nothing.
[(value_argument_label (simple_identifier) @term.literal) (enum_type_parameters (simple_identifier) @term.literal)]
(parameter . (simple_identifier) @term.literal . (simple_identifier))
[(simple_identifier) (type_identifier) (self_expression) (super_expression)] @term.name

; Marks

(assignment target: (_) @mark.write)
; A trailing closure is an argument outside the list.
(call_suffix (value_arguments) @mark.spread (lambda_literal))
[(comment) (multiline_comment)] @mark.comment
(enum_entry name: (simple_identifier) @of) @mark.wrapper
