vlog-diff(1)

# NAME

vlog-diff - say what changed between runs, beyond noise

# SYNOPSIS

*vlog-diff* [_OPTION_...] _A_ _B_

# DESCRIPTION

_A_ and _B_ are each a log, a quoted glob, a folder or an archive, and each log is one run. All are JIT logs, or all are Graal dumps. Give HotSpot's logs in one form, as the forms tell different things.

Where both sides show the inside of optimized code, the report opens with the inlining, allocations, locks, intrinsics and compilations that were lost and gained.

Figures are medians, with the distance of the furthest run. A change is significant if a two-sided Mann-Whitney U test gives p below 0.05, and is shown as *~* if not. That takes four runs a side, or three and five.

A method is listed as only on one side, or as having a changed level or inlining decision, if all runs of each side agree. Generated names are compared without their numbers.

# OPTIONS

*--class-path*=_PATH_
	The program's folders and jars, as for java. Places become File.java:17.

*--source-path*=_PATH_
	Its source folders and jars, for the text of those lines.

*--class-path-b*=_PATH_, *--source-path-b*=_PATH_
	The same for _B_, if they differ from _A_'s.

*--fail-lost*
	Exit 1 if _B_ lost an optimization, and 2 if the logs cannot tell. Needs no repeated runs, and no quiet machine.

*--all*
	Beside what was lost and gained, also show the figures and lists that may be noise. *--top* does so too.

*--top*=_N_
	List _N_ methods of each kind (10 in text and Markdown, otherwise all). 0 lists all.

*--fail-above*=_METRIC_:_N_%
	Exit 1 if _METRIC_ rose significantly and by more than _N_ percent. _METRIC_ is a name from the CSV output, such as total_us. With too few runs to tell, this only warns. May be repeated.

*--fail-below*=_METRIC_:_N_%
	The same, for a fall. A full code cache makes compile time fall.

*--fail-on*=error|warning|info|never
	Exit 1 if a run of _B_ has a finding of *vlog-doctor* this severe, and no run of _A_ has it as severely (never). Needs no repeated runs.

*--no-significance*
	Let the limits compare medians as they are, so that one run a side can fail.

*--format*=text|json|csv|markdown|html
	CSV holds the metrics, levels and failures. HTML is one self-contained page that draws each run's values, and lists 100 methods of each kind unless *--top* says otherwise.

*-o*, *--output*=_FILE_
	Write to _FILE_, which is replaced only when the output is complete.

# EXIT STATUS

0 on success, 1 if a gate fails, 2 on an error.
