; What C++ adds to c.scm, which follows it. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.
; A namespace opens no scope, because any file may reopen it. The module resolver knows which files do.

; Tests that a macro declares

(function_definition
  !type
  declarator: (function_declarator declarator: (identifier) @macro parameters: (parameter_list . (_ type: (_) @owner) (_) @name .))
  body: (_) @body
  (#match? @macro "^(TEST_[FP]|TYPED_TEST(_P)?)$")) @scope.function @define.test
(function_definition
  !type
  declarator: (function_declarator declarator: (identifier) @macro parameters: (parameter_list (_) @name .))
  body: (_) @body
  (#match? @macro "^([A-Z_]+_)?TEST(_CASE)?$")) @scope.function @define.test

; Functions

(function_definition
  !type
  declarator: (function_declarator declarator: [
    (identifier) @name
    (qualified_identifier scope: (_) @owner name: (identifier) @name)
    (qualified_identifier name: (qualified_identifier scope: (_) @owner name: (identifier) @name))
  ])
  body: (_)? @body
  (#not-match? @name "^[A-Z]+_[A-Z_]+$|^TEST$")
  (#set! name "constructor")) @scope.function @define.function
(function_definition
  !type
  declarator: (function_declarator declarator: [
    (destructor_name) @name
    (qualified_identifier scope: (_) @owner name: (destructor_name) @name)
    (qualified_identifier name: (qualified_identifier scope: (_) @owner name: (destructor_name) @name))
  ])
  body: (_)? @body) @scope.function @define.function
(declaration
  !type
  declarator: (function_declarator declarator: (identifier) @name)
  (#not-match? @name "^[A-Z]+_[A-Z_]+$")
  (#set! name "constructor")) @scope.function @define.function @mark.abstract
(declaration !type declarator: (function_declarator declarator: (destructor_name) @name)) @scope.function @define.function @mark.abstract
(declaration !type) @scope.function
(function_definition
  type: (_) @returns
  declarator: [
    (function_declarator declarator: (qualified_identifier scope: (_) @owner name: [(identifier) (operator_name) (destructor_name)] @name))
    (_ (function_declarator declarator: (qualified_identifier scope: (_) @owner name: [(identifier) (operator_name) (destructor_name)] @name)))
    (pointer_declarator (_ (function_declarator declarator:
      (qualified_identifier scope: (_) @owner name: [(identifier) (operator_name) (destructor_name)] @name))))
  ]
  body: (_)? @body) @scope.function @define.function
(function_definition
  type: (_) @returns
  declarator: [
    (function_declarator declarator: (qualified_identifier name:
      (qualified_identifier scope: (_) @owner name: [(identifier) (operator_name) (destructor_name)] @name)))
    (_ (function_declarator declarator: (qualified_identifier name:
      (qualified_identifier scope: (_) @owner name: [(identifier) (operator_name) (destructor_name)] @name))))
    (pointer_declarator (_ (function_declarator declarator: (qualified_identifier name:
      (qualified_identifier scope: (_) @owner name: [(identifier) (operator_name) (destructor_name)] @name)))))
  ]
  body: (_)? @body) @scope.function @define.function
(function_definition
  type: (_) @returns
  declarator: [(function_declarator declarator: (operator_name) @name) (_ (function_declarator declarator: (operator_name) @name))]
  body: (_)? @body) @scope.function @define.function
(field_declaration
  type: (_) @returns
  declarator: [
    (function_declarator declarator: [(field_identifier) (operator_name)] @name)
    (_ (function_declarator declarator: [(field_identifier) (operator_name)] @name))
    (pointer_declarator (_ (function_declarator declarator: [(field_identifier) (operator_name)] @name)))
  ]) @scope.function @define.function @mark.abstract
(declaration declarator: [(function_declarator declarator: (operator_name)) (_ (function_declarator declarator: (operator_name)))]) @scope.function
(lambda_expression body: (_) @body (#set! self "inherited")) @scope.function
[(for_range_loop) (catch_clause) (if_statement) (friend_declaration) (template_parameter_list)] @scope.block

; Types

(class_specifier name: [(type_identifier) @name (qualified_identifier name: (type_identifier) @name)] body: (_) @body) @scope.class @define.class
(struct_specifier name: (qualified_identifier name: (type_identifier) @name) body: (_) @body) @scope.class @define.class
[(class_specifier name: (template_type) body: (_)) (struct_specifier name: (template_type) body: (_))] @scope.class
(_ (base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @base) @mark.outside) @scope.class
(enum_specifier ["class" "struct"] name: (type_identifier) @name body: (_) @body) @scope.class @define.class
(alias_declaration name: (_) @name type: (_) @value) @define.type

; Namespaces

(using_declaration "namespace" (_) @mark.wildcard)
((using_declaration (qualified_identifier) @name @value) @define.alias @mark.import
  (#not-match? @mark.import "^using\\s+namespace\\b")
  (#set! name-pattern "(\\w+)$"))
(namespace_alias_definition name: (_) @name (_) @value) @define.alias
(namespace_definition name: (_) @mark.import)
(namespace_definition !name body: (declaration_list (_) @mark.private))
(namespace_definition !name body: (declaration_list (declaration declarator: (_) @mark.private)))

; Variables

(optional_parameter_declaration type: (_) @type declarator: (_)? @name
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)")) @define.parameter @mark.optional
(variadic_parameter_declaration declarator: (_) @name (#set! name-pattern "(\\w+)$")) @define.parameter @mark.rest
(parameter_list "..." @define.parameter @mark.rest)
(structured_binding_declarator (identifier) @define.local)
(declaration type: (placeholder_type_specifier) declarator: (init_declarator value: (_) @value) @define.variable)
(for_range_loop type: (placeholder_type_specifier) declarator: (_) @name @define.local @term.index right: (_) @of
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)"))
(for_range_loop type: (_) @type declarator: (_) @name @define.local
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)"))
; In a body, `Lock guard(mutex);` is an object, though it reads as a prototype.
(compound_statement (declaration type: (_) @type declarator: (function_declarator declarator: (identifier) @name)) @scope.block @define.local)

; Terms. `a::b::c` nests to the right, so each name is made a member of the scope before it.

(qualified_identifier
  scope: (_) @of
  name: [
    (identifier) @term.member
    (type_identifier) @term.member
    (template_type name: (_) @term.member)
    (template_function name: (_) @term.member)
    (qualified_identifier scope: [(namespace_identifier) @term.member (template_type name: (_) @term.member)])
  ])
(qualified_identifier name: (_) @of) @term.either
(nested_namespace_specifier (_) @of .) @term.either
(field_expression argument: (_) @of field: (template_method name: (_) @member)) @term.member
(call_expression
  function: [
    (template_function name: (_) @function arguments: (template_argument_list . (_) @of))
    (qualified_identifier name: (template_function name: (_) @function arguments: (template_argument_list . (_) @of)))
  ]
  (#match? @function "^(\\w+_cast|make_(unique|shared))$")) @term.either
(declaration type: (_) @of declarator: (init_declarator value: (argument_list) @arguments @term.call))
(new_expression type: (_) @of arguments: (_)? @arguments) @term.call
(template_type name: (_) @of arguments: (template_argument_list (_)? @argument) (#set! generic "yes")) @term.index
[(template_function name: (_) @of) (class_specifier name: (_) @of !body)] @term.either
; An array stands for its items, and a container holds them.
(subscript_expression argument: (_) @of indices: (_) @term.index)
(subscript_expression indices: (_) @of) @term.either
(field_initializer . (field_identifier) @term.name @mark.write)
[(namespace_identifier) (this)] @term.name

; Marks

(function_declarator declarator: (qualified_identifier) @mark.outside)
[(reference_declarator (identifier) @mark.builtin) (destructor_name (identifier) @mark.builtin)]
(function_declarator
  declarator: (qualified_identifier name: [(identifier) @mark.builtin (qualified_identifier name: (identifier) @mark.builtin)]))
(type_parameter_declaration (type_identifier) @mark.builtin)
(parameter_pack_expansion) @mark.spread
(template_declaration (_) @of .) @mark.wrapper
