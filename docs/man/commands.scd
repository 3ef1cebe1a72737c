
# COMMON OPTIONS

*--format*=text|json|markdown
	The form of the report.

*-o*, *--output*=_FILE_
	Write the report to _FILE_, which is replaced only when it is complete.

*--version*
	Print the version.

*-h*, *--help*
	Print a summary of the options.

# ENVIRONMENT

Options reach the command's JVMs by being appended to *\_JAVA_OPTIONS*, *TR_Options* and *OPENJ9_JAVA_OPTIONS*. Logs and crash files go to a folder under *TMPDIR*, which is removed.

# SEE ALSO

*vlog-doctor*(1), *vlog-diff*(1)
