; Ruby. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

; Scopes

; A setter goes by the name that is assigned to.
(method name: (_) @name (#set! name-pattern "^(\\w+)=$")) @scope.function @define.function
(singleton_method name: (_) @name (#set! name-pattern "^(\\w+)=$")) @scope.function @define.function
(method [name: (_) parameters: (_)] @body . body: (_)) @scope.function
(singleton_method [name: (_) parameters: (_)] @body . body: (_)) @scope.function
[(method name: (identifier) !parameters) (singleton_method name: (identifier) !parameters)] @mark.getter
(method body: (body_statement . (call method: (identifier) @function) @statement .)
  (#eq? @function "raise") (#match? @statement "NotImplementedError")) @mark.abstract
((method name: (identifier) @function) @mark.test (#match? @function "^test_"))
([(block) (do_block)] @scope.function (#set! self "inherited"))

; Any class or module may be opened again, so each is one part of several.
(class name: [(constant) @name (scope_resolution name: (_) @name)] @owner @body) @scope.class @define.class
(module name: [(constant) @name (scope_resolution name: (_) @name)] @owner @body) @scope.class @define.class
(class
  body: (body_statement (call !receiver method: (identifier) @function arguments: (argument_list [(constant) (scope_resolution)] @base)))
  (#any-of? @function "include" "extend" "prepend")) @scope.class
(module
  body: (body_statement (call !receiver method: (identifier) @function arguments: (argument_list [(constant) (scope_resolution)] @base)))
  (#any-of? @function "include" "extend" "prepend")) @scope.class
(class superclass: (superclass (_) @base)) @scope.class
[(class name: (_) @mark.outside) (module name: (_) @mark.outside)]
(superclass) @mark.outside

; Other definitions

; The title of `describe A` is also a use of A.
(call
  method: (identifier) @function
  arguments: (argument_list . [(string) (constant) (scope_resolution) (simple_symbol)] @name)
  block: (_) @value
  (#any-of? @function "describe" "context" "it" "specify" "test" "scenario" "feature" "shared_examples")) @define.test @mark.embedded
(call
  !receiver
  method: (identifier) @function
  arguments: (argument_list . (simple_symbol) @name)
  block: (_) @value
  (#any-of? @function "let" "let!" "subject" "define_method")
  (#set! name-pattern "^:(.*)")) @define.function @mark.getter
(call
  !receiver
  method: (identifier) @function
  arguments: (argument_list (simple_symbol) @define.field)
  (#match? @function "^[cm]?attr(_reader|_writer|_accessor)?$")
  (#set! name-pattern "^:(.*)"))
(call
  !receiver
  method: (identifier) @function
  arguments: (argument_list . (simple_symbol) @name)
  (#eq? @function "alias_method")
  (#set! name-pattern "^:(.*)")) @define.function
(alias name: (_) @name alias: (_) @value (#set! name-pattern "^:(.*)")) @define.function
(assignment left: (constant) @name right: (_) @value) @define.variable
(assignment left: (identifier) @name right: (_) @value) @define.local
(assignment left: [(instance_variable) (class_variable)] @name right: (_) @value) @define.attribute
(operator_assignment left: [(instance_variable) (class_variable)] @name operator: "||=" right: (_) @value) @define.attribute
[(left_assignment_list (identifier) @define.local) (exception_variable (identifier) @define.local)]
[(destructured_parameter (identifier) @define.local) (for pattern: (identifier) @define.local)]
[(method_parameters (identifier) @define.parameter) (block_parameters (identifier) @define.parameter)]
(lambda_parameters (identifier) @define.local)
(optional_parameter name: (_) @name value: (_) @value) @define.parameter @mark.optional
(keyword_parameter name: (_) @name) @define.parameter @mark.named
(keyword_parameter value: (_)) @mark.optional
[(splat_parameter name: (_)? @name) (hash_splat_parameter name: (_)? @name)] @define.parameter @mark.rest
(block_parameter name: (_) @define.local)

; Terms

(call
  !receiver
  method: (identifier) @function
  arguments: (argument_list . (string) @term.module .)
  (#any-of? @function "require" "require_relative"))
; `A.new` calls the class, and so reaches `initialize`.
(call receiver: (_) @of method: (identifier) @mark.builtin arguments: (_)? @arguments (#eq? @mark.builtin "new")) @term.call
(call receiver: (_) @of method: (identifier) @function (#any-of? @function "class" "dup" "clone" "freeze" "tap")) @term.either
(call receiver: (_) @of method: (_) @term.member)
(call method: (_) @of arguments: (_)? @arguments) @term.call
(scope_resolution scope: (_) @of name: (_) @member) @term.member
; A qualifier is no reference: a namespace is opened in many files, and only what it holds matters.
(scope_resolution scope: (constant) @term.name @member)
(scope_resolution !scope name: (_) @of) @term.either
(element_reference object: (_) @of) @term.index
(array . (_) @of) @term.list
(conditional [consequence: (_) alternative: (_)] @of) @term.either
[(binary left: (_) @of operator: "||") (binary operator: "||" right: (_) @of)] @term.either
[(parenthesized_statements (_) @of .) (operator_assignment right: (_) @of)] @term.either
[(string) (simple_symbol) (integer) (float) (hash) (regex) (array)] @term.literal
[(identifier) (constant) (instance_variable) (class_variable) (self)] @term.name

[(method body: (body_statement (_) @expect.result .)) (singleton_method body: (body_statement (_) @expect.result .))]
[(block_body (_) @expect.result .) (do_block body: (body_statement (_) @expect.result .)) (return (argument_list . (_) @expect.result .))]

; Marks

(setter name: (_) @mark.builtin)
(assignment left: [(instance_variable) @mark.write (call method: (_) @mark.write)])
(operator_assignment left: [(instance_variable) @mark.write (call method: (_) @mark.write)])
; Pairs may be keywords or one hash, so they cannot be counted.
[(splat_argument) (hash_splat_argument) (block_argument) (forward_argument) (pair)] @mark.spread
(comment) @mark.comment

; Methods named by symbols

(call
  !receiver
  method: (identifier) @function
  arguments: (argument_list (simple_symbol) @mark.quoted)
  (#match? @function "^((skip_|prepend_|append_)?(before|after|around)_\\w+|validate|helper_method)$") (#set! usage "call"))
(call
  !receiver
  arguments: (argument_list
    (pair key: (_) @key value: [(simple_symbol) @mark.quoted (array (simple_symbol) @mark.quoted) (symbol_array (bare_symbol) @mark.quoted)]))
  (#match? @key "^:?(if|unless)$") (#set! usage "call"))
(call
  !receiver
  method: (identifier) @function
  arguments: (argument_list (pair key: (_) @key value: (simple_symbol) @mark.quoted))
  (#any-of? @function "rescue_from" "delegate") (#any-of? @key "with" "to") (#set! usage "call"))
(call
  receiver: (_)? @of
  method: (identifier) @function
  arguments: (argument_list . [(simple_symbol) (string)] @mark.quoted)
  (#any-of? @function "send" "public_send" "__send__" "try" "try!" "method" "public_method" "instance_method")
  (#set! names "^[:\"'](?<path>\\w+[?!]?)=?[\"']?$") (#set! usage "call"))
(call receiver: (_) @items arguments: (argument_list (block_argument (simple_symbol) @mark.quoted)) (#set! usage "call"))
