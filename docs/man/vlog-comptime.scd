vlog-comptime(1)

# NAME

vlog-comptime - say where a JVM's compile time went

# SYNOPSIS

*vlog-comptime* [_OPTION_...] _LOG_...

# DESCRIPTION

Prints counts and times by optimization level or tier, the slowest attempts, failures by reason, recompilations, deoptimizations, and figures for code, memory and the queue. Several logs are pooled, and also compared. Failed attempts are never part of a compile time.

HotSpot logs times when it is run with *-XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation*; its text logs give counts alone. OpenJ9 logs times with *-Xjit:verbose={compilePerformance},vlog=FILE*.

# OPTIONS

*--each*
	Show each log as well as the pool: a summary of each, or a row for each if there are over four. With *--sort*, show the rows alone.

*--pid*=_PID_
	Look at a running JVM in place of a _LOG_. May be repeated. With *--follow*, look again until it exits.

*--no-attach*
	With *--pid*, read only the JVM's files, and send it no command.

*--watch*=_TIME_
	With *--pid*, have HotSpot log its compiles for this long, and then stop.

*--follow*
	Keep reading one log as it grows, until interrupted. Every two seconds, replace the file of *-o*, or print the summary if it has changed. Percentiles are unknown once a level has over 100,000 compiles.

*--top*=_N_
	List the _N_ slowest attempts (5), or _N_ groups (20 in text and Markdown, otherwise all) or sorted logs (all). 0 lists all.

*--slow*=_TIME_
	Also list every attempt slower than this (1s).

*--by*=method|class|package|thread
	Add up by these groups.

*--sort*=time|count|max|size|failures|name
	Order the groups, whose time and count include failures; or the logs of *--each*.

*--timeline*[=_TIME_]
	Show activity in buckets this wide, or of a round width that fits a terminal. An attempt counts where it ends.

*--format*=text|json|csv|markdown|prometheus|parsevlogs|avgcomptime
	The last two are the layouts of parseVlogs.py and avgCompTime.pl.

*-o*, *--output*=_FILE_
	Write to _FILE_, which is replaced only when the output is complete.

# EXIT STATUS

0 on success, 2 on an error.
