; Bash. src/syntax/captures.ts explains the captures. Where patterns overlap, the earlier wins.

(function_definition name: (_) @name body: (_) @body) @scope.function @define.function

; Sourced files

(command name: (command_name) @command . argument: (_) @term.module @mark.wildcard (#any-of? @command "source" "." "load"))

; Variables. A plain assignment defines one only outside functions; inside, it writes to a local or a global.

(declaration_command ["local" "declare" "typeset" "readonly"] [(variable_assignment name: (variable_name) @name) (variable_name)] @define.variable)
(program [
  (variable_assignment name: (variable_name) @name) @define.variable
  (declaration_command (variable_assignment name: (variable_name) @name) @define.variable)
  (list (variable_assignment name: (variable_name) @name) @define.variable)
])
(program (if_statement [
  (variable_assignment name: (variable_name) @name) @define.variable
  (declaration_command (variable_assignment name: (variable_name) @name) @define.variable)
  (else_clause (variable_assignment name: (variable_name) @name) @define.variable)
  (elif_clause (variable_assignment name: (variable_name) @name) @define.variable)
]))
(program (case_statement (case_item (variable_assignment name: (variable_name) @name) @define.variable)))
(for_statement variable: (_) @define.local)

; Terms

((command_name (word) @term.name @mark.call) (#match? @term.name "^[A-Za-z_]"))
; These run their first argument.
(command name: (command_name) @command . argument: (word) @term.name @mark.call
  (#any-of? @command "trap" "run" "time")
  (#match? @term.name "^[A-Za-z_]"))
(command name: (command_name) @command argument: (word) @term.name @mark.write (#eq? @command "read") (#match? @term.name "^[A-Za-z_]\\w*$"))
((subscript index: (word) @term.name) (#match? @term.name "^[A-Za-z_]\\w*$"))
((variable_name) @term.name (#match? @term.name "^[A-Za-z_]"))

; Marks

(variable_assignment name: [(variable_name) @mark.write (subscript name: (_) @mark.write)])
; The shell's own variables tie no two scripts together.
((variable_name) @mark.builtin
  (#match? @mark.builtin "^(IFS|PATH|HOME|PWD|LANG|LC_[A-Z]+|OPTARG|OPTIND|REPLY|TMPDIR|TERM|PS[1-4]|BASH_[A-Z]+|_)$"))
(declaration_command (variable_assignment) @of) @mark.wrapper
((comment) @mark.comment (#not-match? @mark.comment "^#!"))
