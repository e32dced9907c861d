; PHP. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes

(function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @scope.function @define.function
(method_declaration name: (_) @name return_type: (_)? @returns body: (_)? @body) @scope.function @define.function
(method_declaration !body) @mark.abstract
((method_declaration name: (_) @function) @mark.test (#match? @function "^test[A-Z_]"))
(anonymous_function return_type: (_)? @returns body: (_) @body (#set! self "inherited")) @scope.function
(arrow_function return_type: (_)? @returns body: (_) @body @expect.result (#set! self "inherited")) @scope.function

(class_declaration name: (_) @name body: (_) @body) @scope.class @define.class
(trait_declaration name: (_) @name body: (_) @body) @scope.class @define.class @mark.abstract
(enum_declaration name: (_) @name body: (_) @body) @scope.class @define.class
(interface_declaration name: (_) @name body: (_) @body) @scope.class @define.type @mark.interface
(anonymous_class) @scope.class
(class_declaration (abstract_modifier)) @mark.abstract
(_ [(base_clause (_) @base) (class_interface_clause (_) @base)]) @scope.class
(_ body: (_ (use_declaration [(name) (qualified_name)] @base))) @scope.class

; Imports

(namespace_use_declaration) @mark.import
; `require __DIR__ . '/a.php'`
([
  (require_expression (binary_expression left: (name) @folder right: [(string) (encapsed_string)] @term.module))
  (require_once_expression (binary_expression left: (name) @folder right: [(string) (encapsed_string)] @term.module))
] (#eq? @folder "__DIR__") (#match? @term.module "^.[\\w./-]+\\.php.$"))
(namespace_use_clause . (_) @value alias: (name) @name) @define.alias
(namespace_use_clause !alias (qualified_name (name) @name) @value) @define.alias
(namespace_use_group (namespace_use_clause !alias (name) @name @value) @define.alias)
(namespace_use_declaration (namespace_name) @of @term.module body: (namespace_use_group (namespace_use_clause . (name) @term.member)))
(namespace_use_clause . (name) @term.name)

; Other definitions

(property_declaration type: (_)? @type (property_element name: (variable_name (name) @name)) @define.field)
(const_declaration (const_element . (name) @name (_) @value) @define.variable)
(enum_declaration name: (_) @type @term.name body: (_ (enum_case name: (_) @name) @define.field))
(simple_parameter type: (_)? @type name: (_) @name) @define.parameter
(property_promotion_parameter type: (_)? @type name: (_) @name) @define.parameter
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @define.attribute))
[(simple_parameter default_value: (_)) (property_promotion_parameter default_value: (_))] @mark.optional
(variadic_parameter type: (_)? @of name: (_) @name) @define.parameter @term.list @mark.rest
(assignment_expression left: (variable_name) @name right: (_) @value) @define.local
(assignment_expression
  left: (member_access_expression object: (_) @object name: (name) @name)
  right: (_) @value
  (#eq? @object "$this")) @define.attribute
(catch_clause type: (type_list (_) @type) name: (_) @define.local)
(foreach_statement . (_) @of . [(variable_name) @define.local @term.index (pair (_) . (variable_name) @define.local @term.index)])

; Terms

(member_call_expression object: (_) @of name: (name) @term.member)
(nullsafe_member_call_expression object: (_) @of name: (name) @term.member)
(scoped_call_expression scope: (_) @of name: (name) @term.member)
[
  (member_call_expression name: (name) @of arguments: (_) @arguments)
  (nullsafe_member_call_expression name: (name) @of arguments: (_) @arguments)
  (scoped_call_expression name: (name) @of arguments: (_) @arguments)
  (function_call_expression function: (_) @of arguments: (_) @arguments)
  (object_creation_expression . (_) @of (arguments)? @arguments)
  (attribute . (_) @of)
] @term.call
[
  (member_access_expression object: (_) @of name: (name) @member)
  (nullsafe_member_access_expression object: (_) @of name: (name) @member)
  (scoped_property_access_expression scope: (_) @of name: (variable_name (name) @member))
  (qualified_name (namespace_name) @of @term.module (name) @member)
] @term.member
((qualified_name "\\" @of @term.module (name) @member) @term.member (#match? @term.member "^\\\\\\w+$"))
(class_constant_access_expression . (_) @of (name) @keyword . (#eq? @keyword "class")) @term.either
(class_constant_access_expression . (_) @of (name) @member .) @term.member
(subscript_expression . (_) @of) @term.index
(conditional_expression [body: (_) alternative: (_)] @of) @term.either
[
  (binary_expression left: (_) @of operator: "??")
  (binary_expression operator: "??" right: (_) @of)
  (named_type (_) @of)
  (optional_type (_) @of)
  (union_type (_) @of)
  (intersection_type (_) @of)
  (parenthesized_expression (_) @of)
  (clone_expression (_) @of)
  (argument (_) @of .)
] @term.either
[(string) (encapsed_string) (integer)] @term.literal
((primitive_type) @term.name (#eq? @term.name "static"))
[(variable_name) (relative_scope)] @term.name
; A bare word is a name only in these places.
[
  (named_type (name) @term.name)
  (base_clause (name) @term.name)
  (class_interface_clause (name) @term.name)
  (use_declaration (name) @term.name)
  (attribute (name) @term.name)
  (object_creation_expression (name) @term.name)
  (function_call_expression function: (name) @term.name)
  (scoped_call_expression scope: (name) @term.name)
  (scoped_property_access_expression scope: (name) @term.name)
  (class_constant_access_expression . (name) @term.name)
  (binary_expression (name) @term.name)
  (argument (name) @term.name .)
  (assignment_expression right: (name) @term.name)
  (return_statement (name) @term.name)
  (array_element_initializer (name) @term.name)
  (subscript_expression (name) @term.name)
  (conditional_expression (name) @term.name)
  (case_statement value: (name) @term.name)
  (simple_parameter default_value: (name) @term.name)
]

(return_statement (_) @expect.result)

; Marks

[(assignment_expression left: (_) @mark.write) (augmented_assignment_expression left: (_) @mark.write)]
(class_declaration body: (_ (method_declaration (visibility_modifier) @keyword) @mark.hidden) (#eq? @keyword "private"))
[(argument (variadic_unpacking)) (variadic_placeholder)] @mark.spread
(comment) @mark.comment
[(property_declaration (property_element) @of) (const_declaration (const_element) @of)] @mark.wrapper

; Callables

(array_creation_expression
  . (array_element_initializer . [(class_constant_access_expression) (variable_name) (member_access_expression) (object_creation_expression)] @of .)
  . (array_element_initializer . [(string) (encapsed_string)] @mark.quoted .) .
  (#set! names "^.(?<path>\\w+).$") (#set! usage "call"))
(binary_expression
  left: (class_constant_access_expression) @of
  right: [(string) (encapsed_string)] @mark.quoted
  (#set! names "^.(@|::)(?<path>\\w+).$") (#set! usage "call"))
; Laravel seeks a controller in a namespace of its own.
([(string) (encapsed_string)] @mark.quoted
  (#match? @mark.quoted "^.[\\w\\\\]+(@|::)\\w+.$")
  (#set! names "^.(?:(?=self:|static:|parent:)|(?<module>[\\w\\\\]*\\\\|)(?=[A-Z]))(?<path>\\w+(@|::)\\w+).$")
  (#set! within "App\\Http\\Controllers") (#set! usage "call"))
(function_call_expression
  function: (name) @function
  arguments: (arguments . (argument (string) @mark.quoted))
  (#any-of? @function "call_user_func" "call_user_func_array" "array_map" "spl_autoload_register" "register_shutdown_function" "set_error_handler")
  (#set! names "^.(?<path>\\w+).$") (#set! usage "call"))
(function_call_expression
  function: (name) @function
  arguments: (arguments . (_) . (argument (string) @mark.quoted))
  (#any-of? @function "usort" "uasort" "uksort" "array_filter" "array_walk" "array_reduce" "preg_replace_callback" "add_action" "add_filter")
  (#set! names "^.(?<path>\\w+).$") (#set! usage "call"))
