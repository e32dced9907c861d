; Java. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes

(method_declaration type: (_) @returns name: (_) @name body: (_)? @body) @scope.function @define.function
(method_declaration !body) @mark.abstract
(annotation_type_element_declaration type: (_) @returns name: (_) @name) @scope.function @define.function
(constructor_declaration name: (_) @name body: (_) @body (#set! name "constructor")) @scope.function @define.function
(compact_constructor_declaration name: (_) @name body: (_) @body) @scope.function
(lambda_expression body: (_) @body (#set! self "inherited")) @scope.function

(class_declaration name: (_) @name body: (_) @body) @scope.class @define.class
(record_declaration name: (_) @name body: (_) @body) @scope.class @define.class @mark.record
(enum_declaration name: (_) @name body: (_) @body) @scope.class @define.class
(interface_declaration name: (_) @name body: (_) @body) @scope.class @define.type @mark.interface
(annotation_type_declaration name: (_) @name body: (_) @body) @scope.class @define.type
(class_declaration superclass: (superclass (_) @base)) @scope.class
(class_declaration interfaces: (super_interfaces (type_list (_) @base))) @scope.class
(record_declaration interfaces: (super_interfaces (type_list (_) @base))) @scope.class
(enum_declaration interfaces: (super_interfaces (type_list (_) @base))) @scope.class
(interface_declaration (extends_interfaces (type_list (_) @base))) @scope.class
(class_declaration (modifiers "abstract")) @mark.abstract
(object_creation_expression type: (_) @base (class_body) @scope.class)
(enum_declaration name: (_) @base body: (enum_body (enum_constant body: (_) @scope.class)))
[(superclass) (super_interfaces) (extends_interfaces)] @mark.outside
[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)] @scope.block

; Imports

[(import_declaration) (package_declaration)] @mark.import
(import_declaration (_) @mark.wildcard . (asterisk))
(import_declaration (scoped_identifier name: (_) @name) @value .) @define.alias

; Other definitions

(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name) @define.field)
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name) @define.field)
(enum_declaration name: (_) @type body: (enum_body (enum_constant name: (_) @name) @define.field))
(record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @name) @define.field))
(formal_parameter type: (_) @type name: (_) @name) @define.parameter
(spread_parameter (_) @of . (variable_declarator name: (_) @name)) @define.parameter @term.list @mark.rest
(lambda_expression parameters: [(identifier) @define.parameter (inferred_parameters (identifier) @define.parameter)])
(type_parameter (type_identifier) @name (type_bound . (_) @type)?) @define.generic
(local_variable_declaration
  type: (_) @keyword
  declarator: (variable_declarator name: (_) @name value: (_) @value) @define.local
  (#eq? @keyword "var"))
(local_variable_declaration
  type: (_) @type
  declarator: (variable_declarator name: (_) @name) @define.local
  (#not-eq? @type "var"))
(enhanced_for_statement type: (_) @keyword name: (_) @define.local @term.index value: (_) @of (#eq? @keyword "var"))
(enhanced_for_statement type: (_) @type name: (_) @define.local (#not-eq? @type "var"))
(resource type: (_) @type name: (_) @name) @define.local
(catch_formal_parameter (catch_type (_) @type) name: (_) @name) @define.local
(instanceof_expression right: (_) @type name: (_) @define.local)
(type_pattern (_) @type . (identifier) @define.local)

; Terms

(method_invocation object: (_) @of name: (_) @term.member)
(method_invocation name: (_) @of arguments: (_) @arguments) @term.call
(object_creation_expression type: (_) @of arguments: (_) @arguments) @term.call
(explicit_constructor_invocation constructor: (_) @of arguments: (_) @arguments (#set! member "constructor")) @term.member @mark.call
(field_access object: (_) @of field: (this)) @term.either
(field_access object: (_) @of field: (_) @member) @term.member
(method_reference . (_) @of (identifier) @member .) @term.member @mark.call
(scoped_identifier scope: (_) @of name: (_) @member) @term.member
(scoped_type_identifier . (_) @of (type_identifier) @member .) @term.member
(annotation name: (_) @of arguments: (annotation_argument_list (element_value_pair key: (_) @term.keyword)))
(array_access array: (_) @of) @term.index
(generic_type . (_) @of (type_arguments (_)? @argument) (#set! generic "yes")) @term.index
[(array_type element: (_) @of) (array_creation_expression type: (_) @of)] @term.list
(ternary_expression [consequence: (_) alternative: (_)] @of) @term.either
[(parenthesized_expression (_) @of) (cast_expression type: (_) @of) (wildcard (_) @of .) (annotated_type (_) @of .)] @term.either
((string_literal) @term.literal (#set! type "String"))
((decimal_integer_literal) @term.literal (#set! type "int"))
((character_literal) @term.literal (#set! type "char"))
((class_literal) @term.literal (#set! type "Class"))
([(true) (false)] @term.literal (#set! type "boolean"))
([(integral_type) (floating_point_type) (boolean_type) (void_type)] @term.literal (#set! type "text"))
[(identifier) (type_identifier) (this) (super)] @term.name

(method_invocation name: (_) @of arguments: (argument_list (lambda_expression) @expect.argument) @arguments)

; Marks

(record_declaration parameters: (formal_parameters (_) @mark.component))
(method_declaration (modifiers "private")) @mark.hidden
(assignment_expression left: (_) @mark.write)
(update_expression (_) @mark.write)
[(line_comment) (block_comment)] @mark.comment
[(field_declaration . (_) declarator: (_) @of) (constant_declaration declarator: (_) @of)] @mark.wrapper

; Names in strings

(annotation
  name: (_) @annotation
  arguments: (_) @mark.quoted
  (#match? @annotation "\\b(MethodSource|FieldSource)$")
  (#set! names "\"(?<path>[\\w.$#]+)[\"(]") (#set! usage "call"))
