; Joined to typescript.scm for files that may hold JSX. Rendering a component calls it.

(jsx_opening_element name: (identifier) @mark.builtin (#match? @mark.builtin "^[a-z]"))
(jsx_self_closing_element name: (identifier) @mark.builtin (#match? @mark.builtin "^[a-z]"))
(jsx_closing_element name: (identifier) @mark.builtin (#match? @mark.builtin "^[a-z]"))
(jsx_opening_element name: (_) @mark.call)
(jsx_self_closing_element name: (_) @mark.call)
(jsx_opening_element name: (_) @of (jsx_attribute . (property_identifier) @term.keyword))
(jsx_self_closing_element name: (_) @of (jsx_attribute . (property_identifier) @term.keyword))
