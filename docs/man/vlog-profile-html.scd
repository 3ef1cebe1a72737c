vlog-profile-html(1)

# NAME

vlog-profile-html - make web pages of JIT logs, a Wonka profile or a Graal dump

# SYNOPSIS

*vlog-profile-html* [_OPTION_...] _LOG_... _OUT_

# DESCRIPTION

Writes a site into the folder _OUT_, and prints the path of its first page. The pages need no server or network. The timeline zooms and lists the compiles in a range, tables sort and filter, */* searches all names, and the address holds the view.

Several JIT logs, or a folder or archive of them, make a fleet: the first page has its verdict and a row for each log, which leads to that log's overview.

If _OUT_ ends in *.html*, or is *-*, only the overview is written, as one self-contained file.

A later run replaces the pages of an earlier one, which are listed in _OUT_/.vlog-pages. It leaves every other file alone, and stops if one is in the way.

# OPTIONS

*--class-path*=_PATH_
	The program's folders and jars, as for java. Places become File.java:17.

*--source-path*=_PATH_
	Its source folders and jars, for the text of those lines.

*--top*=_N_
	Put _N_ methods in each ranking (5000). 0 lists all.

# EXIT STATUS

0 on success, 2 on an error.
