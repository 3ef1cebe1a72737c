vlog-inline(1)

# NAME

vlog-inline - say where a method was inlined, where it was not, and what was inlined into it

# SYNOPSIS

*vlog-inline* [_OPTION_...] _LOG_ [_METHOD_]

# DESCRIPTION

Lists each place where _METHOD_ was inlined, called or cold-called, with the methods between it and the compiled root. A site that is both inlined and cold-called is a guarded inline. Without _METHOD_, ranks the most inlined methods, those most often left as hot calls, the bodies with the most inlined code, and classes and packages.

_METHOD_ is a signature, or a part that fits only one, in either JVM's spelling.

HotSpot logs inlining, with the reason for each call that it left, when it is run with *-XX:+UnlockDiagnosticVMOptions* and *-XX:+LogCompilation*, or *-XX:+PrintCompilation -XX:+PrintInlining*. What C1 decided for temporary code is shown apart.

OpenJ9 logs inlining with *-Xjit:verbose={compilePerformance|inlining},vlog=FILE*. It does not log why a call was left.

# OPTIONS

*--class-path*=_PATH_
	The program's folders and jars, as for java. Places become File.java:17.

*--source-path*=_PATH_
	Its source folders and jars, for the text of those lines.

*--tree*
	Show the inlining tree of each compiled body of _METHOD_.

*--reasons*
	Rank the calls that remain by reason and compiler, each with its meaning, limit and option. HotSpot only.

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
