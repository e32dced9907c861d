; C, and all that C++ shares with it. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.
; Declarators nest to any depth, so a variable's name is cut from the text of its declarator.

; Functions

(function_definition
  type: (_) @returns
  declarator: [
    (function_declarator declarator: [(identifier) (field_identifier)] @name)
    (_ (function_declarator declarator: [(identifier) (field_identifier)] @name))
    (pointer_declarator (_ (function_declarator declarator: [(identifier) (field_identifier)] @name)))
  ]
  body: (_) @body) @scope.function @define.function
(function_definition body: (_) @body) @scope.function
(declaration
  type: (_) @returns
  declarator: [
    (function_declarator declarator: (identifier) @name)
    (_ (function_declarator declarator: (identifier) @name))
    (pointer_declarator (_ (function_declarator declarator: (identifier) @name)))
  ]) @scope.function @define.function @mark.abstract
(function_declarator declarator: (parenthesized_declarator) parameters: (_) @scope.block)
(abstract_function_declarator parameters: (_) @scope.block)
[(compound_statement) (for_statement)] @scope.block

; The preprocessor

(preproc_include path: (_) @term.module) @mark.import
(preproc_function_def name: (_) @name value: (_)? @body) @scope.function @define.function
(preproc_params (identifier) @define.parameter)
(preproc_params "..." @define.parameter @mark.rest)
(preproc_def name: (_) @name) @define.variable
; In a macro's body, only calls and constants are read: any other name may be a local of the place that uses it.
([(preproc_function_def value: (_) @mark.quoted) (preproc_def value: (_) @mark.quoted)]
  (#set! names "\"(\\\\.|[^\"\\\\])*\"|'(\\\\.|[^'\\\\])*'|//.*|(\\.|->|#)\\s*\\w+|\\w+(?=\\s*##)|\\b(?<path>[A-Za-z_]\\w*(::\\w+)*(?=(?<called>\\s*(<[\\w\\s:,*]*>)?\\())|[A-Z][A-Z\\d_]+\\b)|\\w+"))

; Types. One without a body only promises a definition, and so is a use.

(struct_specifier name: (type_identifier) @name body: (_) @body) @scope.class @define.class
(union_specifier name: (type_identifier) @name body: (_) @body) @scope.class @define.class
(type_definition type: (struct_specifier !name body: (_) @body) @scope.class @define.class . declarator: (type_identifier) @name)
; The members of an unnamed struct or union belong to the type round it.
(field_declaration type: [(struct_specifier body: (_)) (union_specifier body: (_))] @scope.class declarator: (_))
(declaration type: [(struct_specifier body: (_)) (union_specifier body: (_))] @scope.class)
(type_definition type: [(struct_specifier body: (_)) (union_specifier body: (_))] @scope.class)
(enum_specifier name: (type_identifier) @name body: (_) @body) @define.type
(enumerator name: (_) @name) @define.variable
; `typedef struct a a` adds no name.
(type_definition type: (_ name: (_) @tag) @value declarator: (_) @name @define.type (#not-eq? @tag @name)
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)"))
(type_definition type: (struct_specifier !name) @value declarator: (_) declarator: (_) @name @define.type
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)"))
(type_definition type: (struct_specifier !name) @value declarator: (pointer_declarator) @name @define.type
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)"))
(type_definition
  type: [(type_identifier) (primitive_type) (sized_type_specifier) (enum_specifier !name) (union_specifier !name)] @value
  declarator: (_) @name @define.type
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)"))

; Variables

(parameter_declaration type: (_) @type declarator: (_) @name
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)")) @define.parameter
((parameter_declaration type: (_) @type !declarator) @define.parameter (#not-eq? @type "void") (#set! name "_"))
(field_declaration type: (_) @type declarator: (_) @name @define.field
  (#not-match? @name "^(?:[*&\\s]|const\\b)*(?:[\\w:~<>]+\\s*\\(|[\\w:]*operator\\b)")
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)"))
(declaration type: (_) @type declarator: (_) @name @define.variable
  (#not-match? @name "^(?:[*&\\s]|const\\b)*(?:[\\w:~<>]+\\s*\\(|[\\w:]*operator\\b)")
  (#not-match? @name "^[*&\\s]*[\\w<>]+::")
  (#set! name-pattern "^(?:[*&(\\s]|(?:const|volatile|_*restrict_*)\\b)*(\\w+)"))

; Terms

(field_expression argument: (_) @of field: (field_identifier) @member) @term.member
(declaration type: (_) @of declarator: (init_declarator value: (initializer_list (initializer_pair . (field_designator (_) @term.keyword)))))
(declaration
  type: (_) @of
  declarator: (init_declarator value: (initializer_list (initializer_list (initializer_pair . (field_designator (_) @term.keyword))))))
(compound_literal_expression type: (_) @of value: (initializer_list (initializer_pair . (field_designator (_) @term.keyword))))
(call_expression function: (_) @of arguments: (_) @arguments) @term.call
(conditional_expression [consequence: (_) alternative: (_)] @of) @term.either
[
  (struct_specifier name: (_) @of !body)
  (union_specifier name: (_) @of !body)
  (enum_specifier name: (_) @of !body)
  (type_descriptor type: (_) @of)
  (pointer_expression argument: (_) @of)
  (parenthesized_expression (_) @of)
  (cast_expression type: (_) @of)
  (compound_literal_expression type: (_) @of)
] @term.either
; Arrays and pointers stand for their items.
(subscript_expression argument: (_) @of) @term.either
((string_literal) @term.literal (#set! type "char"))
((number_literal) @term.literal (#set! type "int"))
([(true) (false)] @term.literal (#set! type "bool"))
([(primitive_type) (sized_type_specifier)] @term.literal (#set! type "text"))
[(identifier) (type_identifier)] @term.name

; Marks

(pointer_declarator declarator: [(identifier) (type_identifier)] @mark.builtin)
(array_declarator declarator: [(identifier) (type_identifier)] @mark.builtin)
(init_declarator declarator: (identifier) @mark.builtin)
(function_declarator declarator: [(identifier) (type_identifier)] @mark.builtin)
(type_definition declarator: (type_identifier) @mark.builtin)
((function_definition (storage_class_specifier) @storage) @mark.private (#eq? @storage "static"))
((declaration (storage_class_specifier) @storage declarator: (_) @mark.private) @mark.private (#eq? @storage "static"))
(assignment_expression left: (_) @mark.write)
(update_expression argument: (_) @mark.write)
[(declaration declarator: (_) @of) (field_declaration declarator: (_) @of) (type_definition declarator: (_) @of)] @mark.wrapper
(type_definition type: (_) @of) @mark.wrapper
(comment) @mark.comment
