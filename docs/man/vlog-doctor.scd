vlog-doctor(1)

# NAME

vlog-doctor - say what is wrong in a JIT log, and what to change

# SYNOPSIS

*vlog-doctor* [_OPTION_...] _LOG_...

# DESCRIPTION

Checks each log of HotSpot or OpenJ9, hs_err file or javacore for a crash in the JIT, a full code cache, storms of deoptimization, methods that cannot be compiled, memory limits, rejected AOT code, lost JITServers, compile loops, stalls and more. A finding has a stable id, a severity, its evidence, the cause and a JVM option to try. The log need not hold any compile line. The manual's doctor.md lists the rules and their thresholds.

# OPTIONS

*--class-path*=_PATH_
	The program's folders and jars, as for java. Places become File.java:17.

*--source-path*=_PATH_
	Its source folders and jars, for the text of those lines.

*--fail-on*=error|warning|info|never
	Exit 1 if there is a finding of this severity or a worse one (error).

*--ignore*=_ID_,...
	Leave these findings out, of the exit code too. May be repeated.

*--each*
	List every log's findings. Without it, a report on more than four logs gives each trouble once, and then the logs that stand out.

*--pid*=_PID_
	Look at a running JVM in place of a _LOG_. May be repeated. With *--follow*, look again until it exits.

*--no-attach*
	With *--pid*, read only the JVM's files, and send it no command.

*--watch*=_TIME_
	With *--pid*, have HotSpot log its compiles for this long, and then stop.

*--follow*
	Keep reading one log as it grows, until interrupted. Print each finding when it first holds, and again if it grows more severe. With *-o*, replace _FILE_ with the whole report every two seconds instead.

*--format*=text|json|csv|markdown|prometheus
	The layout. With *--follow*, all but text and markdown need *-o*.

*-o*, *--output*=_FILE_
	Write to _FILE_, which is replaced only when the output is complete.

# EXIT STATUS

0 on success, 1 as *--fail-on* says, 2 on an error.
