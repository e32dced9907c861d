; C#. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes. A namespace is a module that spans files, so it opens none.

(method_declaration returns: (_) @returns name: (_) @name body: (_)? @body) @scope.function @define.function
(method_declaration
  parameters: (parameter_list . (parameter (modifier) @keyword type: (_) @owner) @mark.receiver)
  (#eq? @keyword "this")) @scope.function
(method_declaration !body) @mark.abstract
(local_function_statement type: (_) @returns name: (_) @name body: (_)? @body (#set! self "inherited")) @scope.function @define.function
(constructor_declaration name: (_) @name body: (_)? @body (#set! name "constructor")) @scope.function @define.function
(destructor_declaration name: (_) @name body: (_)? @body (#set! name "Finalize")) @scope.function @define.function
(indexer_declaration type: (_) @returns "this" @name (#set! name "this[]")) @scope.function @define.function
(operator_declaration type: (_) @returns "operator" @name body: (_)? @body) @scope.function @define.function
(conversion_operator_declaration "operator" @name type: (_) @returns body: (_)? @body) @scope.function @define.function
(delegate_declaration type: (_) @returns name: (_) @name) @scope.function @define.type
(extension_declaration (receiver_parameter type: (_) @owner)) @scope.extension
(accessor_declaration body: (_) @body) @scope.function
([(lambda_expression) (anonymous_method_expression)] @scope.function (#set! self "inherited"))

[
  (class_declaration name: (_) @name body: (_)? @body)
  (struct_declaration name: (_) @name body: (_)? @body)
  (record_declaration name: (_) @name body: (_)? @body)
  (enum_declaration name: (_) @name body: (_)? @body)
] @scope.class @define.class
(interface_declaration name: (_) @name body: (_)? @body) @scope.class @define.type @mark.interface
; As a bare name, a part would mean only itself. So it is sought in the module `partial`: the file's own namespace.
([
  (class_declaration (modifier) @term.module @of name: (_) @owner @term.member)
  (struct_declaration (modifier) @term.module @of name: (_) @owner @term.member)
  (record_declaration (modifier) @term.module @of name: (_) @owner @term.member)
  (interface_declaration (modifier) @term.module @of name: (_) @owner @term.member)
] @scope.class (#eq? @of "partial"))
[
  (class_declaration (base_list [(identifier) (generic_name) (qualified_name)] @base @mark.outside))
  (struct_declaration (base_list (_) @base @mark.outside))
  (record_declaration (base_list [(identifier) (generic_name) (qualified_name)] @base @mark.outside))
  (record_declaration (base_list (primary_constructor_base_type type: (_) @base @mark.outside)))
  (interface_declaration (base_list (_) @base @mark.outside))
] @scope.class
(class_declaration (modifier) @keyword (#eq? @keyword "abstract")) @mark.abstract
(class_declaration (modifier) @keyword (#eq? @keyword "file")) @mark.private
[(block) (for_statement) (foreach_statement) (catch_clause) (using_statement) (switch_section) (switch_expression_arm)] @scope.block

; Imports

(using_directive) @mark.import
[(namespace_declaration name: (_) @mark.import) (file_scoped_namespace_declaration name: (_) @mark.import)]
(using_directive name: (_) @name [(identifier) (qualified_name) (generic_name)] @value) @define.alias
(using_directive "static" (_) @mark.wildcard)
(using_directive "static" (qualified_name qualifier: (_) @term.module))
((using_directive !name (_) @term.module @mark.wildcard) @directive (#not-match? @directive "\\sstatic\\s"))

; Other definitions

(field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name) @define.field))
(event_field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name) @define.field))
[(property_declaration type: (_) @type name: (_) @name) (event_declaration type: (_) @type name: (_) @name)] @define.field
(interface_declaration body: (declaration_list (property_declaration !value) @mark.abstract))
(property_declaration (modifier) @keyword (#eq? @keyword "abstract")) @mark.abstract
(enum_declaration name: (_) @type body: (enum_member_declaration_list (enum_member_declaration name: (_) @name) @define.field))
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field @mark.component))
(class_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field @mark.component))
(struct_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field @mark.component))
(parameter type: (_)? @type name: (_) @name) @define.parameter
(receiver_parameter type: (_) @type name: (_) @name) @define.generic
(parameter "=") @mark.optional
(parameter_list type: (_) @type name: (_) @define.parameter @mark.rest)
(implicit_parameter) @define.parameter
(type_parameter name: (_) @name) @define.generic
(method_declaration
  (type_parameter_list (type_parameter name: (_) @name) @define.generic)
  (type_parameter_constraints_clause . (identifier) @subject (type_parameter_constraint type: (_) @type))
  (#eq? @name @subject))
(class_declaration
  (type_parameter_list (type_parameter name: (_) @name) @define.generic)
  (type_parameter_constraints_clause . (identifier) @subject (type_parameter_constraint type: (_) @type))
  (#eq? @name @subject))
(variable_declaration type: (implicit_type) (variable_declarator name: (_) @name "=" (_) @value) @define.local)
(variable_declaration type: (_) @type (variable_declarator name: (_) @name) @define.local)
(foreach_statement type: (implicit_type) left: (identifier) @define.local @term.index right: (_) @of)
(foreach_statement type: (_) @type left: (identifier) @define.local)
[
  (catch_declaration type: (_) @type name: (_) @name)
  (declaration_pattern type: (_) @type name: (_) @name)
  (declaration_expression type: (_) @type name: (_) @name)
  (recursive_pattern type: (_)? @type name: (_) @name)
] @define.local
[(tuple_pattern name: (_) @define.local) (from_clause name: (_) @define.local) (let_clause . (identifier) @define.local)]

; Terms. The name in `a.F<T>` is the member, so the generic name round it is no term.

(member_access_expression expression: _ @of name: [(identifier) @member (generic_name (identifier) @member)]) @term.member
(conditional_access_expression
  condition: (_) @of
  (member_binding_expression name: [(identifier) @member (generic_name (identifier) @member)])) @term.member
(qualified_name qualifier: (_) @of name: [(identifier) @member (generic_name (identifier) @member)]) @term.member
(alias_qualified_name name: (_) @term.module @of) @term.either
(invocation_expression function: (_) @of arguments: (_) @arguments) @term.call
(object_creation_expression type: (_) @of arguments: (_)? @arguments) @term.call
(variable_declaration type: (_) @of (variable_declarator (implicit_object_creation_expression (argument_list) @arguments) @term.call))
(property_declaration type: (_) @of value: (implicit_object_creation_expression (argument_list) @arguments) @term.call)
(constructor_initializer ["base" "this"] @of (argument_list) @arguments (#set! member "constructor")) @term.member @mark.call
(invocation_expression function: (_) @of arguments: (argument_list (argument name: (_) @member) @term.keyword))
(object_creation_expression type: (_) @of arguments: (argument_list (argument name: (_) @member) @term.keyword))
(argument name: (_) @member) @term.keyword
(object_creation_expression type: (_) @of initializer: (initializer_expression (assignment_expression left: (identifier) @term.member)))
(variable_declaration
  type: (_) @of
  (variable_declarator (implicit_object_creation_expression (initializer_expression (assignment_expression left: (identifier) @term.member)))))
(implicit_object_creation_expression (initializer_expression (assignment_expression left: (identifier) @term.member)))
(with_expression . (_) @of (with_initializer . (identifier) @term.member))
(recursive_pattern type: (_)? @of (property_pattern_clause (subpattern . (identifier) @term.member)))
(attribute name: (_) @of (attribute_argument_list (attribute_argument name: (_) @term.keyword)))
(element_access_expression expression: (_) @of) @term.index
(generic_name (identifier) @of (type_argument_list (_)? @argument) (#set! generic "yes")) @term.index
(array_type type: (_) @of) @term.list
(conditional_expression [consequence: (_) alternative: (_)] @of) @term.either
(binary_expression left: (_) @of operator: "??") @term.either
[
  (argument (_) @of .)
  (parenthesized_expression (_) @of)
  (await_expression (_) @of)
  (postfix_unary_expression (_) @of)
  (cast_expression type: (_) @of)
  (as_expression right: (_) @of)
  (with_expression . (_) @of)
  (array_creation_expression type: (_) @of)
  (nullable_type type: (_) @of)
  (ref_type type: (_) @of)
] @term.either
([(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @term.literal (#set! type "string"))
((integer_literal) @term.literal (#set! type "int"))
((character_literal) @term.literal (#set! type "char"))
((boolean_literal) @term.literal (#set! type "bool"))
((typeof_expression) @term.literal (#set! type "Type"))
((predefined_type) @term.literal (#set! type "text"))
[(identifier) "this" "base"] @term.name

(invocation_expression function: (_) @of arguments: (argument_list . (argument (lambda_expression) @expect.argument) @arguments))

; Marks

[
  (record_declaration (parameter_list))
  (class_declaration (parameter_list))
  (struct_declaration (parameter_list))
] @mark.record
((method_declaration (modifier) @keyword) @mark.hidden (#eq? @keyword "private") (#not-match? @mark.hidden "^[^(]*\\bprotected\\b"))
(assignment_expression left: (_) @mark.write)
[(tuple_element name: (_) @mark.builtin) (alias_qualified_name alias: (_) @mark.builtin)]
(anonymous_object_creation_expression (identifier) @mark.builtin . "=")
(comment) @mark.comment
[
  (field_declaration (variable_declaration (variable_declarator) @of))
  (event_field_declaration (variable_declaration (variable_declarator) @of))
] @mark.wrapper

; Names in strings

(attribute
  name: (_) @attribute
  (attribute_argument_list . (attribute_argument (string_literal) @mark.quoted) .)
  (#any-of? @attribute "MemberData" "TestCaseSource" "ValueSource" "DynamicData"))
