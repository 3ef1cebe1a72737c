vlog-inline(1)

# NAME

vlog-inline - say where a method was inlined, and what was inlined into it

# SYNOPSIS

*vlog-inline* [_OPTION_...] _LOG_ [_METHOD_]

# DESCRIPTION

Lists each place where _METHOD_ was inlined, called or cold-called, with the methods between it and the compiled root. A site that is both inlined and cold-called is a guarded inline. Without _METHOD_, ranks the most inlined methods, those most often left as hot calls, and the bodies with the most inlined code.

_METHOD_ is a signature, or a part that fits only one, with slashes or dots.

The JVM logs inlining when it is run with *-Xjit:verbose={compilePerformance|inlining},vlog=FILE*. It does not log why a call was left.

# OPTIONS

*--tree*
	Show the inlining tree of each compiled body of _METHOD_.

*--regex*
	_METHOD_ is a regular expression, and may fit many methods.

*--top*=_N_
	The length of each ranking (15; in CSV, all). 0 lists all.

*--format*=text|json|csv|classic|dot
	*classic* is the layout of inlineHistoryFromVlog.py, and like it wants the exact signature. *dot* draws the trees for Graphviz.

*-o*, *--output*=_FILE_
	Write to _FILE_, which is replaced only when the output is complete.

# EXIT STATUS

0 on success, 1 if nothing matches, 2 on an error or if _METHOD_ fits several methods.
