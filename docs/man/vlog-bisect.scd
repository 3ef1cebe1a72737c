vlog-bisect(1)

# NAME

vlog-bisect - find the method whose compilation makes a command fail

# SYNOPSIS

*vlog-bisect* [_OPTION_...] -- _COMMAND_

# DESCRIPTION

Runs _COMMAND_ some dozens of times, with fewer and fewer methods compiled. A run fails by its exit status, a crash or a timeout. Status 125 skips it; so does a failure of another kind than the first. Each step is told on standard error.

# OPTIONS

*--timeout*=_TIME_
	Kill a run that takes longer, such as *30s*. By default the first run has no limit, and the others 50 times its time, or a minute if that is more.

*--match*=_REGEX_
	A run fails if a line of its output matches, whatever its status.

*--repeat*=_N_
	Take _N_ clean runs for a pass. By default there are enough for a 1% chance of missing the failure.

# EXIT STATUS

0 if a method was found, 1 if not, 2 on an error.
