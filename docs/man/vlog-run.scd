vlog-run(1)

# NAME

vlog-run - run a command, and judge the JIT of the JVMs that it starts

# SYNOPSIS

*vlog-run* [_OPTION_...] -- _COMMAND_

# DESCRIPTION

_COMMAND_ may be java, a script or a build tool. Its input, output and signals pass through. The verdict of *vlog-doctor* on each of its JVMs goes to standard error.

# OPTIONS

*--logs*=_DIR_
	Keep the logs in _DIR_, which must be new or empty. *vlog-diff* takes it as a side.

*--runs*=_N_
	Run the command, and each trial, _N_ times. Four runs tell a change in time from noise.

*--try*
	Run the command again with each finding's options, and say whether they cured it. A trial's output is dropped.

# EXIT STATUS

That of _COMMAND_, or 2 if it cannot be started.
