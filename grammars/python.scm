; Python. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes

(function_definition name: (_) @name return_type: (_)? @returns ":" @body) @scope.function @define.function
(function_definition body: (block . (expression_statement (string) @doc))) @scope.function
(class_definition name: (_) @name ":" @body) @scope.class @define.class
(class_definition body: (block . (expression_statement (string) @doc))) @scope.class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base)) @scope.class
(lambda) @scope.function
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope.block
(decorated_definition
  (decorator [(identifier) @decorator (attribute attribute: (_) @decorator)])
  definition: (_) @mark.getter
  (#match? @decorator "property$"))

; Imports

[(import_statement) (import_from_statement) (future_import_statement)] @mark.import
(import_statement name: (dotted_name . (identifier) @define.alias @term.module))
(import_statement name: (dotted_name) @term.module)
(import_statement name: (aliased_import name: (_) @term.module @value alias: (_) @name) @define.alias)
(import_from_statement module_name: (_) @term.module)
(import_from_statement module_name: (_) @of name: (dotted_name) @define.alias @term.member)
(import_from_statement
  module_name: (_) @of
  name: (aliased_import name: (_) @member alias: (_) @name) @define.alias @term.member)
(import_from_statement module_name: (_) @mark.wildcard (wildcard_import))

; Other definitions

(assignment left: (identifier) @name type: (_)? @type right: (_)? @value) @define.variable
(assignment
  left: (attribute object: (identifier) @object attribute: (_) @name)
  type: (_)? @type
  right: (_)? @value
  (#eq? @object "self")) @define.attribute
(type_alias_statement left: (type [(identifier) @name (generic_type . (identifier) @name)]) right: (_) @value) @define.type
(named_expression name: (_) @name value: (_) @value) @define.variable
(parameters (identifier) @define.parameter)
(lambda_parameters (identifier) @define.parameter)
(typed_parameter . (identifier) @name type: (_) @type) @define.parameter
(default_parameter name: (_) @name) @define.parameter
(typed_default_parameter name: (_) @name type: (_) @type) @define.parameter
[(list_splat_pattern (identifier) @define.parameter) (dictionary_splat_pattern (identifier) @define.parameter)]
[(pattern_list (identifier) @define.variable) (tuple_pattern (identifier) @define.variable)]
(for_statement left: (identifier) @define.variable @term.index right: (_) @of)
(for_in_clause left: (identifier) @define.variable @term.index right: (_) @of)
(for_statement left: (pattern_list (identifier) @term.index .) right: (_) @of)
(for_in_clause left: (pattern_list (identifier) @term.index .) right: (_) @of)
(as_pattern . (_) @value alias: (as_pattern_target (identifier) @define.variable))
(as_pattern_target (tuple (identifier) @define.variable))
[(global_statement (identifier) @mark.outer) (nonlocal_statement (identifier) @mark.outer)]

; Terms

(attribute object: (_) @of attribute: (_) @member) @term.member
(member_type (_) @of (identifier) @member) @term.member
(call function: (_) @of arguments: (argument_list (keyword_argument name: (_) @member) @term.keyword))
(call
  function: [(identifier) @function (attribute attribute: (_) @function)]
  arguments: (argument_list . (_) @of)
  (#any-of? @function "cast" "copy" "deepcopy" "replace" "list" "sorted" "reversed" "tuple" "enumerate")) @term.either
(call function: (_) @of arguments: (_) @arguments) @term.call
(subscript value: (_) @of subscript: (_) @argument) @term.index
(generic_type (identifier) @of (type_parameter (_) @argument)) @term.index
(list . (_)? @of) @term.list
(list_comprehension body: (_) @of) @term.list
(type (string (string_content) @term.name @of) @term.either)
(conditional_expression . (_) @of) @term.either
(conditional_expression (_) @of .) @term.either
(binary_operator left: (_) @of operator: "|") @term.either
(binary_operator operator: "|" right: (_) @of) @term.either
(assignment right: (_) @of) @term.either
[(type (_) @of) (union_type (_) @of) (await (_) @of) (parenthesized_expression (_) @of) (boolean_operator (_) @of)] @term.either
[(string) (concatenated_string) (dictionary) (set)] @term.literal
(identifier) @term.name

(return_statement (_) @expect.result)
(decorated_definition
  (decorator) @decorator
  definition: (function_definition
    body: (block [
      (expression_statement (yield (_) @expect.result))
      (with_statement body: (block (expression_statement (yield (_) @expect.result))))
    ]))
  (#match? @decorator "^@[\\w.]*fixture\\b"))

; Marks

[(default_parameter) (typed_default_parameter)] @mark.optional
[(list_splat_pattern (identifier) @mark.rest) (dictionary_splat_pattern (identifier) @mark.rest)]
(typed_parameter . [(list_splat_pattern) (dictionary_splat_pattern)]) @mark.rest
(parameters [(keyword_separator) (list_splat_pattern) (typed_parameter . (list_splat_pattern))] (_) @mark.named)
[(dictionary_splat_pattern (identifier) @mark.named) (typed_parameter . (dictionary_splat_pattern)) @mark.named]
(parameters (_) @mark.unnamed (positional_separator))
[(list_splat) (dictionary_splat) (generator_expression)] @mark.spread
(decorated_definition (decorator) @decorator definition: (_) @mark.abstract (#match? @decorator "abstract"))
(assignment left: (_) @mark.write)
(augmented_assignment left: (_) @mark.write)
(decorator [(identifier) (attribute)] @mark.call)
[(default_parameter value: (_) @mark.outside) (typed_default_parameter value: (_) @mark.outside)]
[(typed_parameter type: (_) @mark.outside) (typed_default_parameter type: (_) @mark.outside)]
(comment) @mark.comment
(expression_statement . (string) .) @mark.prose
(decorated_definition definition: (_) @of) @mark.wrapper

; The constructors of dataclasses, attrs and named tuples

(decorated_definition
  (decorator) @decorator
  definition: (class_definition) @mark.record
  (#match? @decorator "^@(\\w+\\.)*(dataclass|define|frozen|mutable|s\\(auto_attribs=True)\\b"))
(class_definition superclasses: (_) @bases (#match? @bases "\\bNamedTuple\\b")) @mark.record
((assignment left: (identifier) type: (_)) @mark.component (#not-match? @mark.component "\\bClassVar\\b|\\binit=False"))
((assignment type: (_) right: (_) @value) @mark.optional (#not-match? @value "^(\\w+\\.)?(field|ib)\\((?![^]*(default|factory))"))
((assignment type: (_) right: (call) @value) @mark.named (#match? @value "\\bkw_only=True"))
(decorated_definition
  (decorator (call) @decorator)
  definition: (class_definition body: (block (expression_statement (assignment) @mark.named)))
  (#match? @decorator "\\bkw_only=True"))

; Fixtures, and names in strings

(function_definition
  name: (_) @function
  parameters: (parameters [(identifier) @mark.quoted (typed_parameter . (identifier) @mark.quoted)])
  (#match? @function "^test") (#set! fixture "yes"))
(decorated_definition
  (decorator) @decorator
  definition: (function_definition
    name: (_) @function
    parameters: (parameters [(identifier) @mark.quoted (typed_parameter . (identifier) @mark.quoted)]))
  (#match? @decorator "^@[\\w.]*fixture\\b") (#not-match? @function "^test") (#set! fixture "yes"))
(call
  function: (attribute attribute: (_) @function)
  arguments: (argument_list (string (string_content) @mark.quoted))
  (#any-of? @function "usefixtures" "getfixturevalue") (#set! fixture "yes"))
(call
  function: (_) @function
  arguments: (argument_list . (string (string_content) @mark.quoted))
  (#match? @function "^(\\w+\\.)*(patch(\\.dict|\\.multiple)?|monkeypatch\\.(set|del)attr)$")
  (#set! names "^(?<module>\\w+)\\.(?<path>[\\w.]+)$"))
(call
  function: (attribute) @function
  arguments: (argument_list . [(identifier) (attribute)] @of . (string (string_content) @mark.quoted))
  (#match? @function "^(\\w+\\.)*(patch\\.object|mocker\\.spy|monkeypatch\\.(set|del)attr)$"))
