vlog-method(1)

# NAME

vlog-method - say what happened to a method in a JIT log

# SYNOPSIS

*vlog-method* [_OPTION_...] _LOG_ [_METHOD_]

# DESCRIPTION

Shows the attempts to compile each method that matches, its traps and invalidations, and its fate. One name in two class loaders is two methods. OSR and DLT bodies and thunks are shown beside the history, as they don't replace the method's own body.

_METHOD_ is a signature or a part of one, in either JVM's spelling. With a list it narrows the list.

# OPTIONS

*--class-path*=_PATH_
	The program's folders and jars, as for java. Places become File.java:17.

*--source-path*=_PATH_
	Its source folders and jars, for the text of those lines.

*--annotate*
	Show _METHOD_'s source, or else its bytecode, with what was inlined, called, eliminated or trapped at each line.

*--regex*
	_METHOD_ is a regular expression.

*--interpreted*
	List the methods that failed or were excluded, and never got a body.

*--recompiled*
	List the methods whose body was replaced by a compiled one.

*--profiling*
	List the methods whose last body is a profiling one.

*--aot-recompiled*, *--aot-not-recompiled*
	List the methods loaded from the AOT cache that were, or were not, compiled later.

*--deoptimized*
	List the methods by how often their code was thrown away.

*--in-flight*
	Show the compiles that started and never ended. _LOG_ may be an hs_err file.

*--address*=_PC_
	Show the method whose body holds this hexadecimal address. Code space is reused, and the latest body wins.

*--exclude*
	Print only the *-XX:CompileCommand=exclude* or *-Xjit:exclude* option for the methods found, quoted for a POSIX shell. The numbers in generated names, such as those of lambdas, become wildcards.

*--format*=text|json|csv
	CSV has a row for each method of a list, and otherwise for each attempt.

*-o*, *--output*=_FILE_
	Write to _FILE_, which is replaced only when the output is complete.

# EXIT STATUS

0 on success, even for an empty list; 1 if _METHOD_ or _PC_ matches nothing; 2 on an error.
